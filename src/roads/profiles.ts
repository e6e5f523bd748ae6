/**
 * What a car, a bicycle and a walker may do on OpenStreetMap's ways, as tables. `tags.ts` applies them.
 * Source: the OSM wiki's pages on `access`, `oneway`, `maxspeed`, `barrier` and default access restrictions. The speeds,
 * in km/h, are our own estimates.
 */

export const PROFILE_NAMES = ["car", "bike", "foot"] as const;

export type ProfileName = (typeof PROFILE_NAMES)[number];

type Speeds = ReadonlyMap<string | undefined, number>;

export interface Profile {
  /** The keys that speak of this traveller, from the most specific. `access` speaks of everyone, and comes after them. */
  modes: readonly string[];
  /** By `highway`: the ways that are open unless a tag closes them. */
  open: Speeds;
  /** The ways that are closed unless one of `modes` opens them. */
  closed: Speeds;
  /** By `surface`: the most that it allows. */
  surfaces: Speeds;
  /** By the value of the access tag: the most that it allows. */
  permissions: Speeds;
  /** By `highway`: the share of a speed limit at which it travels on average. Elsewhere a limit can only slow it. */
  sharesOfLimit: Speeds;
  /** Plain `oneway` and `restriction` tags bind it. */
  vehicle: boolean;
  /** It may use a `motorroad`, but no emergency access and no ferry that is meant for walkers and cyclists. */
  motor: boolean;
  /** `barrier` values: the only ones that it passes, or else the only ones that stop it, unless access tags say otherwise. */
  barriers: { passes: readonly string[] } | { stops: readonly string[] };
}

const speeds = (table: Record<string, number>): Speeds => new Map(Object.entries(table));
const all = (names: readonly string[], speed: number) => Object.fromEntries(names.map((name) => [name, speed]));

export const MOTORWAYS = ["motorway", "motorway_link"];
/** Often open by law, but so hard going beside the traffic that walkers and cyclists are taken to be slow on them. */
const TRUNKS = ["trunk", "trunk_link"];
const MAIN_ROADS = ["primary", "secondary", "tertiary"].flatMap((name) => [name, `${name}_link`]);
const STREETS = ["unclassified", "residential", "road"];
const FOOTWAYS = ["footway", "pedestrian", "platform", "corridor"];
const LOOSE_SURFACES = ["unpaved", "gravel", "pebblestone", "ground", "dirt", "earth"];
const SOFT_SURFACES = ["grass", "mud", "sand"];
const GATES = ["gate", "lift_gate", "swing_gate", "sliding_gate", "bump_gate", "hampshire_gate"];
const OPENINGS = ["no", "entrance", "arch", "sally_port", "height_restrictor", "toll_booth", "border_control"];
const WALLS = ["wall", "fence", "hedge", "ditch", "retaining_wall", "city_wall"];
/** For those who have business there. A low speed keeps most through traffic out. */
const LOCAL_TRAFFIC = ["destination", "delivery", "customers", "customer"];

const WALKING = 5;

export const PROFILES: Record<ProfileName, Profile> = {
  car: {
    modes: ["motorcar", "motor_vehicle", "vehicle"],
    open: speeds({
      motorway: 100,
      motorway_link: 50,
      trunk: 75,
      trunk_link: 45,
      primary: 55,
      primary_link: 40,
      secondary: 48,
      secondary_link: 35,
      tertiary: 40,
      tertiary_link: 30,
      unclassified: 30,
      residential: 25,
      road: 25,
      service: 15,
      living_street: 10,
    }),
    closed: speeds({ track: 15, busway: 25, ...all(["pedestrian", "footway", "path", "cycleway"], 7) }),
    surfaces: speeds({
      ...all(["compacted", "cobblestone"], 40),
      ...all(LOOSE_SURFACES, 25),
      ...all(SOFT_SURFACES, 10),
    }),
    permissions: speeds(all(LOCAL_TRAFFIC, 15)),
    sharesOfLimit: speeds({ ...all([...MOTORWAYS, ...TRUNKS, ...MAIN_ROADS], 0.8), ...all(STREETS, 0.7) }),
    vehicle: true,
    motor: true,
    barriers: { passes: [...GATES, ...OPENINGS, "cattle_grid", "checkpoint"] },
  },
  bike: {
    modes: ["bicycle", "vehicle"],
    open: speeds({
      ...all([...MAIN_ROADS, ...STREETS], 16),
      ...all(TRUNKS, 12),
      cycleway: 18,
      ...all(["service", "living_street"], 14),
      ...all(["track", "path"], 13),
    }),
    closed: speeds({ ...all([...MOTORWAYS, "busway"], 16), ...all([...FOOTWAYS, "bridleway"], 12), steps: 2 }),
    surfaces: speeds({ ...all([...LOOSE_SURFACES, "cobblestone", "sett"], 11), ...all(SOFT_SURFACES, 6) }),
    permissions: speeds({ dismount: WALKING }),
    sharesOfLimit: speeds({}),
    vehicle: true,
    motor: false,
    barriers: { stops: [...WALLS, "stile", "turnstile", "full-height_turnstile", "kissing_gate"] },
  },
  foot: {
    modes: ["foot"],
    open: speeds({
      ...all([...MAIN_ROADS, ...STREETS, ...FOOTWAYS], WALKING),
      ...all(["service", "living_street", "track", "path", "cycleway", "bridleway"], WALKING),
      ...all([...TRUNKS, "steps", "elevator"], 3),
    }),
    closed: speeds(all([...MOTORWAYS, "busway"], WALKING)),
    surfaces: speeds({ mud: 3, sand: 3 }),
    permissions: speeds({}),
    sharesOfLimit: speeds({}),
    vehicle: false,
    motor: false,
    barriers: { stops: WALLS },
  },
};

/** The values of an access tag that let the public through. Any other, such as `private` or `forestry`, does not. */
export const PERMITTING = [
  "yes",
  "public",
  "designated",
  "official",
  "permissive",
  "discouraged",
  "unknown",
  ...LOCAL_TRAFFIC,
];

/** By the value of `oneway`: whether the way may be taken forwards, and backwards. */
export const ONE_WAYS = new Map<string | undefined, readonly [forward: boolean, backward: boolean]>([
  ...["yes", "true", "1"].map((value) => [value, [true, false]] as const),
  ...["-1", "reverse"].map((value) => [value, [false, true]] as const),
  ...["no", "false", "0", "alternating"].map((value) => [value, [true, true]] as const),
  // Its direction changes with the hour, so neither can be relied on.
  ["reversible", [false, false]],
]);

/** The tags that make a way one-way unless `oneway` says otherwise. */
export const IMPLYING_ONE_WAY = { junction: ["roundabout", "circular"], highway: MOTORWAYS };

/** The km/h in each unit of `maxspeed`. */
export const SPEED_UNITS = speeds({ "": 1, ...all(["km/h", "kmh", "kph"], 1), mph: 1.609344, knots: 1.852 });

/** Limits that are named, alone or after a country, as in `DE:urban`. These are the commonest among countries. */
export const NAMED_LIMITS = speeds({
  walk: 7,
  living_street: 10,
  bicycle_road: 30,
  nsl_restricted: 48,
  urban: 50,
  rural: 90,
  nsl_single: 97,
  trunk: 100,
  nsl_dual: 113,
  motorway: 130,
  none: 140,
});

/** Of a ferry that has no `duration`. */
export const FERRY_SPEED = 12;
