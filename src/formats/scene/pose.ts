import type { Request } from "../request.ts";
import type { Reading } from "../types.ts";
import type { Scene } from "./scene.ts";

export async function pose({ places, space, origins: _, ...rest }: Scene, request: Request): Promise<Reading> {
  request.expectKind("tour", "this file");
  return { problem: { kind: "tour", ...(places && { stops: places }), ...(space && { space }) }, ...rest };
}
