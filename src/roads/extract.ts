/** What a profile can use of a map, gathered by a reader. Ways come first, so that only their nodes need be kept. */
import { checkLimit } from "../core/limits.ts";
import type { LatLon } from "../space/types.ts";
import { IdTable } from "./id-table.ts";
import { MAX_RESTRICTION_WAYS, MAX_ROAD_POINTS } from "./limits.ts";
import type { Profile } from "./profiles.ts";
import { isBlocked, passageOf, restrictionOf, type Tags } from "./tags.ts";

export interface Member {
  type: string;
  ref: number;
  role: string;
}

/** A turn restriction. All its numbers are ids. */
export interface Restriction {
  /** Such as `no_left_turn` or `only_straight_on`. */
  name: string;
  from: number[];
  viaNode: number | undefined;
  viaWays: number[];
  to: number[];
}

const OSM_CREDIT = "© OpenStreetMap contributors";

/** Nodes that are known only by their coordinates get ids from here down, below any that an editor gives out. */
const FIRST_MADE_ID = -(2 ** 50);

export class Extract {
  readonly profile: Profile;
  credit: string | undefined = OSM_CREDIT;

  /** The nodes on the ways, here called points. One that the file lacks stays at NaN. */
  readonly pointIds = new IdTable();
  readonly lats: number[] = [];
  readonly lons: number[] = [];
  readonly blocked = new Set<number>();

  readonly wayIds = new IdTable();
  /** Way w passes `points` from `firstPoints[w]` up to `firstPoints[w + 1]`. */
  readonly firstPoints = [0];
  readonly points: number[] = [];
  /** In km/h: forwards along way w at 2w, and backwards at 2w + 1. */
  readonly speeds: number[] = [];
  /** The seconds that each ferry with a timetable takes, by way. */
  readonly durations = new Map<number, number>();
  /** The ways that nobody's door opens on. */
  readonly doorless: number[] = [];

  readonly restrictions: Restriction[] = [];
  private readonly madeIds = new Map<string, number>();

  constructor(profile: Profile) {
    this.profile = profile;
  }

  get wayCount(): number {
    return this.firstPoints.length - 1;
  }

  /** `nodes` is asked only for a way that the profile may use. A way that comes twice counts once. */
  addWay(id: number, tags: Tags, nodes: () => readonly number[]): void {
    const passage = passageOf(tags, this.profile);
    if (passage === undefined || this.wayIds.add(id) < this.wayCount) return;
    const ids = nodes();
    checkLimit(this.points.length + ids.length, MAX_ROAD_POINTS, "road point", "file");
    for (const node of ids) this.points.push(this.addPoint(node));
    if (passage.duration !== undefined) this.durations.set(this.wayCount, passage.duration);
    if (passage.doorless) this.doorless.push(this.wayCount);
    this.speeds.push(passage.forward, passage.backward);
    this.firstPoints.push(this.points.length);
  }

  addRelation(tags: Tags, members: () => readonly Member[]): void {
    const name = restrictionOf(tags, this.profile);
    if (name === undefined) return;
    const all = members();
    checkLimit(all.length, MAX_RESTRICTION_WAYS, "member", "a turn restriction");
    const refs = (type: string, role: string) =>
      all.filter((member) => member.type === type && member.role === role).map(({ ref }) => ref);
    const [viaNode] = refs("node", "via");
    this.restrictions.push({
      name,
      from: refs("way", "from"),
      viaNode,
      viaWays: refs("way", "via"),
      to: refs("way", "to"),
    });
  }

  /** A node on no way so far is passed over. */
  placeNode(id: number, lat: number, lon: number, tags?: Tags): void {
    const point = this.pointIds.indexOf(id);
    if (point < 0) return;
    this.lats[point] = lat;
    this.lons[point] = lon;
    if (tags !== undefined && isBlocked(tags, this.profile)) this.blocked.add(point);
  }

  /** Places a node that a way itself locates, and returns its id. With no id, those within a centimetre or so are one. */
  nodeAt({ lat, lon }: LatLon, given?: number): number {
    const id = given ?? this.madeIdOf(`${Math.round(lat * 1e7)} ${Math.round(lon * 1e7)}`);
    this.addPoint(id);
    this.placeNode(id, lat, lon);
    return id;
  }

  private madeIdOf(key: string): number {
    const id = this.madeIds.get(key) ?? FIRST_MADE_ID - this.madeIds.size;
    this.madeIds.set(key, id);
    return id;
  }

  private addPoint(id: number): number {
    const point = this.pointIds.add(id);
    if (point === this.lats.length) {
      this.lats.push(NaN);
      this.lons.push(NaN);
    }
    return point;
  }
}
