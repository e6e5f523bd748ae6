import { shiftingJudge } from "../../contests/shifting-paths.ts";
import { judgeCommand } from "../judge.ts";

judgeCommand(shiftingJudge);
