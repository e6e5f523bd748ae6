/** Transport between two lists of places, any pair of which may trade. */
import type { Random } from "../../core/random.ts";
import type { TransportDuals, TransportPlan } from "../../core/types/transport.ts";
import type { Side, TransportModel } from "../../space/transport-model.ts";
import type { Potentials, SimplexKernel } from "../network.ts";
import { infeasiblePlan, type Move, optimalPlan, plainNumbers, priced, tidied, unprovedPlan } from "../plan.ts";
import { Precision } from "../precision.ts";
import type { Watch } from "../watch.ts";
import { Core } from "./core.ts";
import { type Market, openMarket } from "./market.ts";
import { betweenPlaces, completed, tradesIn } from "./moves.ts";
import { explainStranded } from "./shortage.ts";
import { Shortlists } from "./shortlists.ts";
import { openSource, type Source } from "./source.ts";

const SNAPSHOT_MS_PER_LOT = 0.001;

export function solvePairs(model: TransportModel, kernel: SimplexKernel, random: Random, watch: Watch): TransportPlan {
  const { pause } = watch;
  const source = openSource(model, random, pause);
  const active = [model.supply, model.demand].map((side) => placesWhere(side, (mass) => mass > 0));
  let market = openMarket(model, [active[0], active[1]]);
  let core: Core | undefined;

  const ship = (trades: Move[]) => priced(tidied(model, betweenPlaces(market, trades)), source.cost);
  const allowed = (row: number, col: number) => source.cost(market.places[row], market.places[col]) < Infinity;
  const lowestTotal = source.lowest < Infinity ? model.total * source.lowest : 0;
  const bound = () => Math.max(core?.bound ?? -Infinity, lowestTotal);
  watch.snapshot = () => {
    core?.network.readBack();
    const trades = completed(market, model.whole, core === undefined ? [] : tradesIn(core), allowed);
    return unprovedPlan(trades && ship(trades), bound());
  };
  watch.reserveMs = SNAPSHOT_MS_PER_LOT * market.lots;

  market = openMarket(model, [source.sort(active[0], 0), source.sort(active[1], 1)]);
  core = new Core(market, model.whole, { kernel, pricerOf: source.pricerOf, random, pause });
  const { network } = core;
  for (;;) {
    const grown = core.round();
    if (core.hasStranded()) {
      const finding = grown || !source.forbidding ? "way" : explainStranded(model, core, source.forbidding, pause);
      if (typeof finding === "object") return infeasiblePlan(finding.reason);
      if (finding === "way") core.raiseFee(grown);
      else core.sharpen();
    } else if (!grown) {
      const trades = tradesIn(core);
      const precision = new Precision(network);
      for (const { from, to, amount } of trades) {
        precision.add(from, to, source.cost(market.places[from], market.places[to]), amount);
      }
      const prices = network.totalPotentials(core.zeroNode);
      if (precision.suffices(model, prices.values.subarray(0, market.lots), core.violation)) {
        return optimalPlan(ship(trades), dualsOf(model, market, prices, source));
      }
      if (!core.sharpen()) return unprovedPlan(ship(trades), bound());
    }
  }
}

function placesWhere({ most }: Side, wanted: (mass: number) => boolean): Int32Array {
  const places: number[] = [];
  for (let place = 0; place < most.length; place++) if (wanted(most[place])) places.push(place);
  return Int32Array.from(places);
}

function dualsOf(model: TransportModel, market: Market, prices: Potentials, source: Source): TransportDuals {
  // Where a place has two lots, the required one comes first, and its price is the place's.
  const byPlace = (potentials: Float64Array) => {
    const sides = [new Float64Array(model.costs.rows), new Float64Array(model.costs.cols)];
    for (let lot = market.lots - 1; lot >= 0; lot--) sides[+(lot >= market.rows)][market.places[lot]] = potentials[lot];
    return sides;
  };
  const written = ([supply, demand]: Float64Array[]) => ({
    supply: plainNumbers(supply, -1),
    demand: plainNumbers(demand),
  });
  const potentials = byPlace(prices.values);
  priceIdlePlaces(model, potentials, source, 0);
  priceIdlePlaces(model, potentials, source, 1);
  return { ...written(potentials), ...(prices.remainders && { remainders: written(byPlace(prices.remainders)) }) };
}

/** Gives each place of one side that has no mass the best price that the other side's prices allow. */
function priceIdlePlaces(model: TransportModel, potentials: Float64Array[], source: Source, side: number): void {
  const idle = placesWhere(side === 0 ? model.supply : model.demand, (mass) => mass === 0);
  if (idle.length === 0) return;
  const senders =
    side === 0
      ? idle
      : source.sort(
          placesWhere(model.supply, () => true),
          0,
        );
  const receivers =
    side === 1
      ? idle
      : source.sort(
          placesWhere(model.demand, (mass) => mass > 0),
          1,
        );
  const rows = senders.length;
  const places = Int32Array.from([...senders, ...receivers]);
  const lots = places.length;
  const known = Float64Array.from(places, (place, lot) => potentials[+(lot >= rows)][place]);
  const pricer = source.pricerOf({ rows, lots, places, masses: new Float64Array(0), optional: { start: 0, end: 0 } });
  const lists = side === 0 ? new Shortlists(0, rows, 1, Infinity) : new Shortlists(rows, lots, 1, Infinity);
  if (side === 0) pricer.scanRows(known, lists);
  else pricer.scanCols(known, lists);
  for (let lot = lists.first; lot < lists.end; lot++) {
    potentials[side][places[lot]] = side === 0 ? -lists.lowest(lot) : lists.lowest(lot);
  }
}
