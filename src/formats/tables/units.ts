/** The units that headings and cells name. */

export type Measure = "time" | "distance" | "speed" | "weight" | "volume";

export interface Unit {
  measure: Measure;
  symbol: string;
  /** In seconds, metres, km/h, kilograms or cubic metres. */
  size: number;
}

/** In each unit of distance that a scene may have. */
export const METRES_IN: Record<string, number> = { m: 1, km: 1000, mi: 1609.344 };

/** Stands for the unit of distances that name none. */
export const SOME_DISTANCE = "distance";

/** Each unit's words, its symbol first, and its size. */
const SIZES: Record<Measure, Record<string, number>> = {
  time: {
    "s sec secs second seconds": 1,
    "min mins mn minute minutes minuten": 60,
    "h hr hrs hour hours std": 3600,
  },
  distance: {
    "m metre metres meter meters": METRES_IN.m,
    "km kilometre kilometres kilometer kilometers": METRES_IN.km,
    "mi mile miles": METRES_IN.mi,
  },
  speed: { "km/h kmh kph": 1, mph: METRES_IN.mi / METRES_IN.km, "m/s mps": 3.6 },
  weight: {
    "kg kgs kilo kilos kilogram kilograms": 1,
    "t ton tons tonne tonnes": 1000,
    "g gram grams": 0.001,
    "lb lbs pound pounds": 0.45359237,
    "oz ounce ounces": 0.028349523125,
  },
  volume: {
    "m³ m3 cbm": 1,
    "l litre litres liter liters": 0.001,
    "ft³ ft3 cuft": 0.028316846592,
    "gal gallon gallons": 0.003785411784,
  },
};

const UNITS = new Map<string, Unit>();
for (const [measure, sizes] of Object.entries(SIZES))
  for (const [text, size] of Object.entries(sizes)) {
    const words = text.split(" ");
    for (const word of words) UNITS.set(word, { measure: measure as Measure, symbol: words[0], size });
  }

export const unitNamed = (word = ""): Unit | undefined => UNITS.get(word);

/** The last of the words that names a unit of one of the measures. */
export function unitAmong(words: readonly string[], ...measures: Measure[]): Unit | undefined {
  return words.map(unitNamed).findLast((unit) => unit !== undefined && measures.includes(unit.measure));
}

/** The seconds in a unit, if it is one of time. */
export const secondsInUnit = (word = "") => unitAmong([word], "time")?.size;

/** The value as it is, unless both units are known and of one measure. */
export function converted(value: number, from: Unit | undefined, to: Unit | undefined): number {
  if (from === undefined || from.measure !== to?.measure || from.size === to.size) return value;
  return Number(((value * from.size) / to.size).toPrecision(12));
}
