import { goldJudge } from "../../contests/collecting-gold.ts";
import { judgeCommand } from "../judge.ts";

judgeCommand(goldJudge);
