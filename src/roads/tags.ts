/** Reads the tags of a way or a node by the tables of a profile. */
import {
  FERRY_SPEED,
  IMPLYING_ONE_WAY,
  MOTORWAYS,
  NAMED_LIMITS,
  ONE_WAYS,
  PERMITTING,
  type Profile,
  SPEED_UNITS,
} from "./profiles.ts";

export type Tags = ReadonlyMap<string, string>;

/** How a way may be travelled. Speeds are in km/h, and 0 where it may not. */
export interface Passage {
  forward: number;
  backward: number;
  /** The seconds that a ferry takes over the whole way, which then stand in place of its speed. */
  duration?: number;
  /** Nobody's door opens on it. */
  doorless: boolean;
}

type Direction = "forward" | "backward";
type Directions = readonly [forward: boolean, backward: boolean];

const CYCLEWAY_KEYS = ["cycleway", "cycleway:left", "cycleway:right", "cycleway:both"];

/** Nothing for a way that is no road, or is closed both ways. */
export function passageOf(tags: Tags, profile: Profile): Passage | undefined {
  const isFerry = tags.get("route") === "ferry";
  const highway = tags.get("highway");
  const usual = isFerry ? FERRY_SPEED : (profile.open.get(highway) ?? profile.closed.get(highway));
  if (usual === undefined || tags.get("impassable") === "yes" || tags.get("smoothness") === "impassable") return;
  const isOpen = isFerry ? !profile.motor || carriesCars(tags, profile) : isOpenByClass(tags, profile);
  // Most ways have no key that names a direction or a traveller's own `oneway`, and are read once for both directions.
  const directed = hasDirectedKey(tags);
  const speedTo = (direction?: Direction) => {
    const permission = permissionOf(tags, profile, direction) ?? (isOpen ? (tags.get("access") ?? "yes") : "no");
    const ceiling = profile.permissions.get(permission) ?? (isPermitting(permission) ? Infinity : 0);
    const limit = limitOf(tagFor(tags, "maxspeed", direction));
    const share = profile.sharesOfLimit.get(highway);
    const speed = limit === undefined ? usual : share === undefined ? Math.min(usual, limit) : share * limit;
    return Math.min(speed, ceiling, profile.surfaces.get(tags.get("surface")) ?? Infinity);
  };
  const along = speedTo(directed ? "forward" : undefined);
  const against = directed ? speedTo("backward") : along;
  const [withFlow, againstFlow] = directionsOf(tags, profile, directed);
  // A permission for one direction, such as `bicycle:backward=yes`, is an exception to `oneway`.
  const isExcepted = (direction: Direction) => directed && isPermitting(tags.get(`${profile.modes[0]}:${direction}`));
  const forward = withFlow || isExcepted("forward") ? along : 0;
  const backward = againstFlow || isExcepted("backward") ? against : 0;
  if (forward === 0 && backward === 0) return;
  const doorless = isFerry || MOTORWAYS.includes(highway ?? "") || tags.get("tunnel") === "yes";
  return { forward, backward, duration: isFerry ? secondsOf(tags.get("duration")) : undefined, doorless };
}

/** Whether a node with these tags cannot be passed. */
export function isBlocked(tags: Tags, profile: Profile): boolean {
  const barrier = tags.get("barrier");
  if (barrier === undefined) return false;
  const permission = permissionOf(tags, profile) ?? tags.get("access");
  if (tags.get("locked") === "yes") return !isPermitting(permissionOf(tags, profile));
  if (permission !== undefined) return !isPermitting(permission) && !profile.permissions.has(permission);
  if (barrier === "kerb") return profile.motor && tags.get("kerb") === "raised";
  const { barriers } = profile;
  return "passes" in barriers ? !barriers.passes.includes(barrier) : barriers.stops.includes(barrier);
}

/** The turn restriction that a relation lays on this traveller, such as `no_left_turn`. */
export function restrictionOf(tags: Tags, { modes, vehicle }: Profile): string | undefined {
  const [type, onlyFor] = tags.get("type")?.split(":") ?? [];
  if (type !== "restriction" || (onlyFor !== undefined && !modes.includes(onlyFor))) return;
  const own = modes.map((mode) => tags.get(`restriction:${mode}`)).find((value) => value !== undefined);
  const isExcepted = listOf(tags.get("except")).some((mode) => modes.includes(mode));
  const restriction = own ?? (vehicle || onlyFor !== undefined ? tags.get("restriction") : undefined);
  // A ban on turning at a red light leaves the turn open.
  return !isExcepted && /^(no|only)_(?!.*_on_red$)/.test(restriction ?? "") ? restriction : undefined;
}

function isOpenByClass(tags: Tags, { open, motor }: Profile): boolean {
  if (!open.has(tags.get("highway"))) return false;
  return motor ? tags.get("service") !== "emergency_access" : tags.get("motorroad") !== "yes";
}

/** `ferry` names the class of way that a ferry continues. Without it, one that names only other travellers is for them. */
function carriesCars(tags: Tags, { open }: Profile): boolean {
  const kind = tags.get("ferry") ?? "yes";
  return kind === "yes" ? !isPermitting(tags.get("foot")) && !isPermitting(tags.get("bicycle")) : open.has(kind);
}

function hasDirectedKey(tags: Tags): boolean {
  for (const key of tags.keys()) if (key.endsWith("ward") || key.startsWith("oneway:")) return true;
  return false;
}

function tagFor(tags: Tags, key: string, direction?: Direction): string | undefined {
  return (direction && tags.get(`${key}:${direction}`)) ?? tags.get(key);
}

/** The value of the most specific access tag that names this traveller. */
function permissionOf(tags: Tags, { modes }: Profile, direction?: Direction): string | undefined {
  for (const mode of modes) {
    const value = tagFor(tags, mode, direction);
    if (value !== undefined) return value;
  }
  return direction && tags.get(`access:${direction}`);
}

function listOf(value = ""): string[] {
  return value.split(";").map((item) => item.trim());
}

function isPermitting(value: string | undefined): boolean {
  if (value === undefined) return false;
  return PERMITTING.includes(value) || (value.includes(";") && listOf(value).some(isPermitting));
}

function directionsOf(tags: Tags, { modes, vehicle, motor }: Profile, directed: boolean): Directions {
  for (const mode of directed ? modes : []) {
    const own = ONE_WAYS.get(tags.get(`oneway:${mode}`));
    if (own !== undefined) return own;
  }
  const { junction, highway } = IMPLYING_ONE_WAY;
  const implied = junction.includes(tags.get("junction") ?? "") || highway.includes(tags.get("highway") ?? "");
  const directions = ONE_WAYS.get(tags.get("oneway")) ?? [true, !implied];
  return !vehicle || (!motor && hasContraflow(tags, directions[0])) ? [true, true] : directions;
}

/** Whether a cycle lane runs against the traffic, which goes forwards along the way or else backwards. */
function hasContraflow(tags: Tags, forwards: boolean): boolean {
  return CYCLEWAY_KEYS.some((key) => {
    const lane = tags.get(key);
    if (lane === undefined || lane === "no" || lane === "separate") return false;
    return lane.startsWith("opposite") || ONE_WAYS.get(tags.get(`${key}:oneway`))?.[forwards ? 1 : 0];
  });
}

/** In km/h: "50", "30 mph", "DE:urban" or "DE:zone30"; of several, the lowest. Nothing for "signals" and the like. */
function limitOf(maxspeed: string | undefined): number | undefined {
  if (maxspeed === undefined) return;
  if (/^[1-9]\d{0,2}$/.test(maxspeed)) return Number(maxspeed);
  const limits = listOf(maxspeed).flatMap((limit) => {
    const [, amount, unit] = /^(?:\w\w:(?:zone:?)?)?(\d{1,3}(?:\.\d+)?) ?([a-z/]*)$/.exec(limit) ?? [];
    return Number(amount) * (SPEED_UNITS.get(unit) ?? 0) || NAMED_LIMITS.get(limit.split(":").at(-1)) || [];
  });
  return limits.length > 0 ? limits.reduce((lowest, limit) => Math.min(lowest, limit)) : undefined;
}

/** Of a `duration`: minutes, "hh:mm", "hh:mm:ss" or "PT1H30M". */
function secondsOf(duration = ""): number | undefined {
  const [, hours = 0, minutes = 0, seconds = 0] =
    /^(?:(\d{1,3}):)?(\d{1,4})(?::(\d\d))?$/.exec(duration) ??
    /^PT(?:(\d{1,3})H)?(?:(\d{1,4})M)?(?:(\d{1,6})S)?$/.exec(duration) ??
    [];
  return 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds) || undefined;
}
