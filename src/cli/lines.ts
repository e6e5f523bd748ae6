/** Splits a stream into lines without holding more of it than the line at hand. */
import { checkLimit } from "../core/limits.ts";
import { MAX_BYTES } from "../formats/limits.ts";

const NEWLINE = 10;

/** The complete lines that each chunk brings, without their line feeds. The last line needs none. */
export async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  let unfinished: Buffer[] = [];
  let unfinishedBytes = 0;
  let linesRead = 0;
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf(NEWLINE);
    if (end >= 0) {
      const lines = Buffer.concat([...unfinished, chunk.subarray(0, end)])
        .toString()
        .split("\n");
      linesRead += lines.length;
      unfinished = [];
      unfinishedBytes = 0;
      yield lines;
    }
    unfinished.push(chunk.subarray(end + 1));
    unfinishedBytes += chunk.length - (end + 1);
    checkLimit(unfinishedBytes, MAX_BYTES, "byte", `line ${linesRead + 1}`);
  }
  if (unfinishedBytes > 0) yield [Buffer.concat(unfinished).toString()];
}
