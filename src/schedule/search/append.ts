/**
 * When the time is up before the first routes are built: puts the remaining stops at the ends of routes, one route at a
 * time, in the order in which they close, and then of nearness. After a stop that does not fit, it leaps ever further
 * ahead. Time: O(n log n).
 */
import { type Draft, draftOf, idleAgents, servedBy } from "../draft.ts";
import { type DraftRoute, evaluatorOf } from "../evaluate/evaluator.ts";
import type { Instance } from "../instance.ts";

/** So many stops in a row are tried before the leaps begin to grow, and then each is this much longer than the last. */
const SINGLE_STEPS = 8;
const GROWTH = 1.3;

export function appendRest(instance: Instance, servable: readonly number[], draft: Draft): Draft {
  const { required, prize, skipCost, close, model } = instance;
  const evaluator = evaluatorOf(instance);
  const { numbers } = evaluator;
  const served = servedBy(instance, draft);
  const isSought = (stop: number) => required[stop] + prize[stop] + skipCost[stop] > 0;
  const leadsSought = (stop: number) => instance.bundleOf(stop)[0] === stop && instance.bundleOf(stop).some(isSought);
  const waiting = servable.filter((stop) => served[stop] === 0 && leadsSought(stop));
  waiting.sort(
    (a, b) => required[b] - required[a] || close[a] - close[b] || prize[b] - prize[a] || numbers[a] - numbers[b],
  );
  /** Leads from a place in `waiting` toward the first from there on that is not yet served. */
  const onward = Int32Array.from({ length: waiting.length + 1 }, (_, at) => at);
  const firstFrom = (from: number) => {
    let at = Math.min(from, waiting.length);
    for (; onward[at] !== at; at = onward[at]) onward[at] = onward[onward[at]];
    return at;
  };

  const grown = ({ fleet, order: begun }: DraftRoute): DraftRoute => {
    const order = [...begun];
    evaluator.parcel.set(order);
    evaluator.exports.beginAppending(fleet, order.length, model.stops[waiting[firstFrom(0)]]?.release ?? 0);
    for (let at = firstFrom(0), misses = 0; at < waiting.length; ) {
      if (evaluator.exports.append(waiting[at]) === 0) misses++;
      else {
        for (const stop of instance.bundleOf(waiting[at])) order.push(stop);
        onward[at] = at + 1;
        misses = 0;
      }
      at = firstFrom(at + Math.ceil(GROWTH ** Math.max(0, misses - SINGLE_STEPS)));
    }
    return { fleet, order };
  };
  const routes = draft.routes.map(grown);
  for (const [fleet, idle] of idleAgents(instance, routes).entries()) {
    for (let left = idle; left > 0; left--) {
      const route = grown({ fleet, order: [] });
      if (route.order.length === 0) break;
      routes.push(route);
    }
  }
  return draftOf(instance, routes);
}
