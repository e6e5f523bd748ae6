/** What the members of a team tell each other in a search for a tour. Nobody waits for an answer. */
import type { Team } from "../../core/budget.ts";
import type { Incumbent } from "../incumbent.ts";
import type { NeighbourRun } from "./point-geometry.ts";

/** What has happened to a member's part of a population since it last told. */
export interface Breeding {
  /** How many populations came before this one. */
  round: number;
  founders: { slot: number; order: Int32Array }[];
  /** For each child that replaced a parent: the slot, the length of its edits, and the edits. */
  children: Int32Array;
}

interface News {
  neighbours?: NeighbourRun;
  /** An order of the nodes: the member's best. */
  best?: Int32Array;
  /** The progress that the first descent took. */
  descentCost?: number;
  breeding?: Breeding;
}

export interface Share extends News {
  sender: number;
  bound: number;
}

/** A stage of the search. Its yields are those of `Steps`. */
export type Stage<Result = void> = Generator<Share | null, Result, unknown[]>;

export class Messenger {
  /** As another member measured it. */
  descentCost: number | undefined;
  /** The members that take part. */
  readonly team: Team;
  private readonly incumbent: Incumbent;
  /** The latest from each member. */
  private readonly tours = new Map<number, Int32Array>();
  private breeding: Breeding[] = [];
  private readonly neighbours: NeighbourRun[] = [];

  constructor(team: Team, incumbent: Incumbent) {
    this.team = team;
    this.incumbent = incumbent;
  }

  /** Tells the team of the news and the bound, and keeps what the others have told until it is taken. */
  *exchange(news: News): Stage {
    const { team, incumbent } = this;
    for (const share of (yield { ...news, sender: team.member, bound: incumbent.bound }) as Share[]) {
      incumbent.raiseBound(share.bound);
      this.descentCost ??= share.descentCost;
      if (share.neighbours) this.neighbours.push(share.neighbours);
      if (share.best) this.tours.set(share.sender, share.best);
      if (share.breeding) this.breeding.push(share.breeding);
    }
  }

  takeNeighbours(): NeighbourRun[] {
    return this.neighbours.splice(0);
  }

  takeTours(): Int32Array[] {
    const tours = [...this.tours.values()];
    this.tours.clear();
    return tours;
  }

  /** In the order in which it was told. That of earlier rounds is dropped, and that of later ones kept. */
  takeBreeding(round: number): Breeding[] {
    const heard = this.breeding;
    this.breeding = heard.filter((news) => news.round > round);
    return heard.filter((news) => news.round === round);
  }
}
