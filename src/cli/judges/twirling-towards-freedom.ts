import { twirlingJudge } from "../../contests/twirling-towards-freedom.ts";
import { judgeCommand } from "../judge.ts";

judgeCommand(twirlingJudge);
