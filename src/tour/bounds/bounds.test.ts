/** The bounds for rules, on problems too large for brute force, where cuts and barriers matter. */
import { expect, test } from "vitest";
import { Allowance } from "../../core/budget.ts";
import { Random } from "../../core/random.ts";
import { tour, verify } from "../../index.ts";
import { readTour } from "../../model/tour/model.ts";
import { legNetwork } from "../directed/leg-network.ts";
import { nearbyEitherWay } from "../directed/nearby.ts";
import { readChoices } from "../rules/choices.ts";
import { pick, randomPlane, range } from "../rules/testing.ts";
import { Visits } from "../rules/visits.ts";
import { boundChoices } from "./choices/bound.ts";

const never = () => false;
const groupsOf = (count, size) => range(count).map((group) => range(size).map((member) => group * size + member));

test("the subtour relaxation of choices stays below the proved optimum, and near it", () => {
  const shares = range(40).map((seed) => {
    const random = new Random(seed);
    const [size, scale] = [pick(random, [2, 3]), pick(random, [1, 1e-9, 1e12])];
    const towns = randomPlane(random, pick(random, [3, 12]), { side: pick(random, [200, 1000]), scale }).stops;
    const stops = randomPlane(random, 12 * size, { side: pick(random, [4, 200]), scale }).stops.map(({ x, y }, at) => {
      const town = towns[Math.floor(at / 4) % towns.length];
      return { x: town.x + x, y: town.y + y };
    });
    const ends = { start: pick(random, [0, "any"]), end: pick(random, ["start", "any", 5]) };
    const problem = { stops, groups: groupsOf(12, size), ...ends };
    const { status, cost, order } = tour(problem);
    expect(status).toBe("optimal");

    const model = readTour(problem);
    const network = legNetwork(new Visits(model, readChoices(model)), never);
    let bound = 0;
    const ascent = { allowance: new Allowance(Infinity, false), onValue: (value) => (bound = Math.max(bound, value)) };
    boundChoices(network, nearbyEitherWay(network, never), network.typicalChange(network.loopThrough(order)), ascent);
    expect(bound, `seed ${seed}`).toBeLessThanOrEqual(cost);
    return bound / cost;
  });
  expect(shares.filter((share) => share > 0.8).length).toBeGreaterThan(15);
});

function gapOf(problem) {
  const plan = tour(problem);
  expect(verify({ kind: "tour", ...problem }, plan).violations).toEqual([]);
  return 1 - plan.bound / plan.cost;
}

test("scattered groups end near their bound", () => {
  expect(gapOf({ ...randomPlane(new Random(1), 140), groups: groupsOf(70, 2) })).toBeLessThan(0.15);
});

test("classes of stops that are visited in turn end near their bound", () => {
  const [first, second, third] = groupsOf(3, 22).map((members) => members.map((stop) => stop + 1));
  const inTurn = (earlier, later) => earlier.flatMap((a) => later.map((b) => [a, b]));
  const before = [...inTurn(first, second), ...inTurn(second, third)];
  expect(gapOf({ ...randomPlane(new Random(1), 67), before })).toBeLessThan(0.04);
});
