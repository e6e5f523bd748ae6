/**
 * Great-circle metres on a sphere of the Earth's mean radius, from unit vectors: the angle is 2·atan(|a − b| / |a + b|),
 * which stays accurate for neighbours and antipodes alike. Time: O(1) a cost.
 * Source: Kahan, "How futile are mindless assessments of roundoff in floating-point computation?", 2006.
 */
import { badNumber } from "../core/validate/values.ts";
import { ANGLE_ERROR, angleUnder, type Embedding, SHAPES } from "./embedding.ts";
import type { PathOf } from "./places.ts";
import { Sites } from "./sites.ts";

export const EARTH_RADIUS = 6_371_008.8;
export const RADIANS = Math.PI / 180;

export class GlobeSites extends Sites {
  override readonly unit = "m";
  override readonly connected = true;
  override readonly triangleSlack = 0;
  override readonly legError = { relative: 8 * Number.EPSILON, absolute: 8 * Number.EPSILON * EARTH_RADIUS };
  readonly count: number;
  /** Unit vectors. The cost grows with the straight distance between them. */
  readonly xs: Float64Array;
  readonly ys: Float64Array;
  readonly zs: Float64Array;

  constructor(lats: Float64Array, lons: Float64Array, pathOf: PathOf) {
    super();
    this.count = lats.length;
    this.xs = new Float64Array(this.count);
    this.ys = new Float64Array(this.count);
    this.zs = new Float64Array(this.count);
    for (let site = 0; site < this.count; site++) {
      const lat = lats[site];
      const lon = lons[site];
      checkDegrees(lat, lon, site, pathOf);
      // A pole, and a point on the antimeridian, is one place however it is written.
      const ring = Math.abs(lat) === 90 ? 0 : Math.cos(lat * RADIANS);
      const angle = (lon === -180 ? 180 : lon) * RADIANS;
      this.xs[site] = ring * Math.cos(angle);
      this.ys[site] = ring * Math.sin(angle);
      this.zs[site] = Math.sin(lat * RADIANS);
    }
  }

  cost(from: number, to: number): number {
    const { xs, ys, zs } = this;
    return arcBetween(xs[from], ys[from], zs[from], xs[to], ys[to], zs[to]);
  }

  override atMeans([xs, ys, zs]: Float64Array[]): Sites {
    const lats = zs.map((z, site) => Math.atan2(z, Math.hypot(xs[site], ys[site])) / RADIANS);
    return new GlobeSites(
      lats,
      ys.map((y, site) => Math.atan2(y, xs[site]) / RADIANS),
      String,
    );
  }

  override get symmetric(): boolean {
    return true;
  }

  override get sphere(): Sites["sphere"] {
    return { radius: EARTH_RADIUS, axes: [this.xs, this.ys, this.zs] };
  }

  override get embedding(): Embedding {
    return {
      axes: [this.xs, this.ys, this.zs],
      formula: { shape: SHAPES.arc, unit: EARTH_RADIUS, diagonal: 1, scale: 0, bias: 0, exact: true },
      leastCostAt: (distance) => EARTH_RADIUS * angleUnder(distance) * (1 - ANGLE_ERROR),
    };
  }
}

/** Metres between two points given in degrees. The globe is turned so that the first lies on the prime meridian. */
export function greatCircle(fromLat: number, fromLon: number, toLat: number, toLon: number): number {
  const { cos, sin } = Math;
  const from = fromLat * RADIANS;
  const to = toLat * RADIANS;
  const turn = (toLon - fromLon) * RADIANS;
  return arcBetween(cos(from), 0, sin(from), cos(to) * cos(turn), cos(to) * sin(turn), sin(to));
}

function arcBetween(ax: number, ay: number, az: number, bx: number, by: number, bz: number): number {
  const apart = (ax - bx) ** 2 + (ay - by) ** 2 + (az - bz) ** 2;
  const together = (ax + bx) ** 2 + (ay + by) ** 2 + (az + bz) ** 2;
  return 2 * EARTH_RADIUS * Math.atan(Math.sqrt(apart / together));
}

export function checkDegrees(lat: number, lon: number, index: number, pathOf: PathOf): void {
  if (Math.abs(lat) > 90) throw badNumber(lat, `${pathOf(index)}.lat`, "a latitude from -90 to 90");
  if (Math.abs(lon) > 180) throw badNumber(lon, `${pathOf(index)}.lon`, "a longitude from -180 to 180");
}
