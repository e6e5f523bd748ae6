import { stonesJudge } from "../../contests/spread-stones.ts";
import { judgeCommand } from "../judge.ts";

judgeCommand(stonesJudge);
