/** `wayfold contest NAME [FILE]` without flags, as each program in judges/ runs it. */
import { type Judge, runJudge } from "../contests/judge.ts";
import type { ContestName } from "../contests/types.ts";
import { reportFailure } from "./failure.ts";
import { print, readInput } from "./io.ts";

export function judgeCommand<Name extends ContestName>(judge: Judge<Name>): void {
  const [, , file] = process.argv.slice(2);
  readInput(file)
    .then((bytes) => print(runJudge(judge, bytes)))
    .catch(reportFailure);
}
