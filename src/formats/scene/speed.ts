import { WayfoldError } from "../../core/errors.ts";
import { phrase } from "../../core/reasons.ts";
import type { Request } from "../request.ts";
import { METRES_IN, secondsInUnit } from "../tables/units.ts";
import { HOUR } from "./times.ts";

/** Driving in town, measured as the crow flies. */
const USUAL_KMH = 30;

/** Metres a second. `own` is a vehicle's speed, which the option replaces. */
export function roadSpeed(request: Request, own?: number): number {
  const speed = request.take("speed") ?? own;
  if (speed === undefined)
    request.note(phrase`Agents travel at ${USUAL_KMH} km/h; ${{ option: "speed" }} changes that.`);
  return ((speed ?? USUAL_KMH) * 1000) / HOUR;
}

/** Cost in a unit of time, where cost is in `unit`. On a clock, time is in seconds. */
export function agentSpeed(
  unit: string | undefined,
  clock: boolean,
  request: Request,
  own?: number,
): number | undefined {
  const seconds = secondsInUnit(unit);
  if (seconds !== undefined && request.has("speed"))
    throw new WayfoldError("conflict", "options.speed", "does not apply, since the roads or the matrix give the times");
  if (seconds !== undefined) return seconds === 1 ? undefined : 1 / seconds;
  if (unit !== undefined && unit in METRES_IN) return roadSpeed(request, own) / METRES_IN[unit];
  const speed = request.take("speed") ?? own;
  if (!clock) return speed;
  if (speed === undefined)
    request.note(phrase`A unit of distance takes a minute; ${{ option: "speed" }} sets the units an hour.`);
  return (speed ?? 60) / HOUR;
}
