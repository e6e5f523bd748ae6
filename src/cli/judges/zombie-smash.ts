import { zombieJudge } from "../../contests/zombie-smash.ts";
import { judgeCommand } from "../judge.ts";

judgeCommand(zombieJudge);
