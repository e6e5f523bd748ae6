import { upstairsJudge } from "../../contests/upstairs-downstairs.ts";
import { judgeCommand } from "../judge.ts";

judgeCommand(upstairsJudge);
