import { xenoJudge } from "../../contests/xeno-archaeology.ts";
import { judgeCommand } from "../judge.ts";

judgeCommand(xenoJudge);
