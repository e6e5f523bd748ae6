import type { Place, Space } from "../../core/types/space.ts";
import type { ProblemFile } from "../types.ts";

/** Places in a space, as most files give them. Any verb can make its problem from them. */
export interface Scene extends Pick<ProblemFile, "names" | "unit" | "positions" | "records" | "dialect"> {
  /** Left out, every index of the space's matrix. */
  places?: Place[];
  space?: Space;
  /** The places that the file marks as starts, depots or sources. */
  origins?: number[];
}
