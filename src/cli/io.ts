/** Files and standard streams. */
import { createReadStream, fstatSync, readFileSync, statSync, writeSync } from "node:fs";
import { WayfoldError } from "../core/errors.ts";
import { checkLimit } from "../core/limits.ts";
import { MAX_BYTES } from "../formats/limits.ts";

export const EXIT = { plan: 0, noPlan: 1, badInput: 2, interrupted: 130 };

export function exitCodeOf({ status }: { status: string }): number {
  if (status === "error") return EXIT.badInput;
  return status === "optimal" || status === "feasible" ? EXIT.plan : EXIT.noPlan;
}

const CAUSES: Record<string, string> = {
  ENOENT: "no such file or folder",
  EISDIR: "is a folder, not a file",
  ENOTDIR: "part of the path is not a folder",
  EACCES: "permission denied",
  ENOSPC: "the disk is full",
  EROFS: "the file system is read-only",
};

/** A failure of the file system, in words. Any other error comes back as it is. */
export function fileError(error: unknown, file: string): unknown {
  const { syscall, code = "", message } = error as NodeJS.ErrnoException;
  return syscall === undefined ? error : new WayfoldError("io", file, CAUSES[code] ?? message);
}

/** What messages call a file. */
export const nameOf = (file: string) => (file === "-" ? "standard input" : file);

/** The chunks of a file, or of standard input for "-". */
export async function* chunksOf(file: string): AsyncGenerator<Buffer> {
  try {
    yield* file === "-" ? process.stdin : createReadStream(file);
  } catch (error) {
    throw fileError(error, file);
  }
}

/** The whole of a file, or of standard input for "-". */
export async function readInput(file = "-", limit = MAX_BYTES): Promise<Uint8Array> {
  const name = nameOf(file);
  try {
    const stats = file === "-" ? fstatSync(0) : statSync(file);
    if (stats.isFile()) {
      checkLimit(stats.size, limit, "byte", name);
      return readFileSync(file === "-" ? 0 : file);
    }
  } catch (error) {
    throw fileError(error, name);
  }
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunksOf(file)) {
    size += chunk.length;
    checkLimit(size, limit, "byte", name);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Writes to standard output, waiting while a slow reader catches up. If the reader has gone, the command ends. */
export async function print(text: string): Promise<void> {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      // Straight to the descriptor: process.stdout takes milliseconds to set up.
      written += writeSync(1, bytes, written);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EPIPE" || code === "EOF") process.exit();
      if (code !== "EAGAIN") throw fileError(error, "standard output");
      await new Promise((resolve) => setTimeout(resolve, 1));
    }
  }
}
