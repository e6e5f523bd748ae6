/** The entry of the whole command, which launch.cts loads. */
import { reportFailure } from "./failure.ts";
import { runProgram } from "./program.ts";

runProgram(process.argv.slice(2)).catch(reportFailure);
