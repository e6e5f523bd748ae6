/** Runs a problem on text in its judge's format. */
import { WayfoldError } from "../core/errors.ts";
import { counted } from "../core/words.ts";
import { Scanner } from "./scanner.ts";
import type { ContestCases, ContestName } from "./types.ts";

type Input<Name extends ContestName> = ContestCases[Name]["input"];
type Result<Name extends ContestName> = ContestCases[Name]["result"];

/** A problem's text format and its solver. */
export interface Judge<Name extends ContestName> {
  /** The cases run to the end of the input, with no count before them. */
  uncounted?: true;
  read(scanner: Scanner): Input<Name>;
  solve(input: Input<Name>): Result<Name>;
  /** The line of output for a case; `Case #k: answer` by default. */
  write?(result: Result<Name>, caseNumber: number): string;
}

/** Solves every case, hands it to `onCase`, and returns the judge's output. */
export function runJudge<Name extends ContestName>(
  judge: Judge<Name>,
  bytes: Uint8Array,
  onCase?: (input: Input<Name>, result: Result<Name>) => void,
): string {
  const scanner = new Scanner(bytes);
  const count = judge.uncounted ? 0 : scanner.count("case", Infinity);
  const lines: string[] = [];
  while (judge.uncounted ? lines.length === 0 || !scanner.atEnd() : lines.length < count) {
    const caseNumber = ++scanner.caseNumber;
    const start = scanner.skipBlanks();
    const input = judge.read(scanner);
    let result: Result<Name>;
    try {
      result = judge.solve(input);
    } catch (error) {
      throw error instanceof WayfoldError ? scanner.error(error.code, error.message, start) : error;
    }
    onCase?.(input, result);
    lines.push(`${judge.write?.(result, caseNumber) ?? `Case #${caseNumber}: ${result.answer}`}\n`);
  }
  scanner.caseNumber = 0;
  if (!scanner.atEnd()) throw scanner.expected(`the end of the input after ${counted(count, "case")}`);
  return lines.join("");
}
