/** VROOM and PyVRP on a fleet benchmark. Both take whole numbers, so costs and times are scaled until they are. */
import { spawnSync } from "node:child_process";
import { type Agent, matrix, type Place, type ScheduleProblem } from "wayfold";

/** What the research formats read to: at most one window a stop, and one kind of load. */
export interface Benchmark extends ScheduleProblem {
  kind: "schedule";
  stops: (Partial<Record<"service" | "load" | "collect" | "release" | "skipCost", number>> & {
    at: number;
    window?: number[];
    agents?: number[];
  })[];
  agents: (Agent & { start: Place; shift?: number[]; capacity?: number })[];
}

interface Routes {
  routes: { agent: number; visits: { stop: number }[]; reloads?: { index: number; after: number }[] }[];
}

/** Each peer holds a full matrix. */
const MOST_STOPS = 3000;

export const PEERS = [
  {
    name: "VROOM",
    variable: "WAYFOLD_VROOM",
    states: ({ stops, agents: [agent] }: Benchmark) =>
      stops.length <= MOST_STOPS && !agent.reloads && !agent.maxDuration && stops[0].skipCost === undefined,
    run: withVroom,
  },
  {
    name: "PyVRP",
    variable: "WAYFOLD_PYVRP",
    states: ({ stops, shipments }: Benchmark) => stops.length <= MOST_STOPS && shipments === undefined,
    run: withPyvrp,
  },
];

/** Its output, or nothing if it has not ended after `timeout` milliseconds. */
export function runProgram(program: string, words: string[], input: unknown, timeout?: number) {
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  const options = { input: JSON.stringify(input), env, maxBuffer: Infinity, timeout };
  const { error, status, stdout, stderr } = spawnSync(program, words, options);
  if ((error as NodeJS.ErrnoException | undefined)?.code === "ETIMEDOUT") return undefined;
  if (status !== 0) throw error ?? new Error(`${program} failed: ${stderr}`);
  return JSON.parse(String(stdout));
}

/** Row i is stop i, and the start of each agent follows. Unrounded legs are rounded up, so that no visit is late. */
function inWholeNumbers({ stops, agents, space }: Benchmark) {
  const unrounded = space !== undefined && "metric" in space && space.round === undefined;
  const factor = unrounded ? 1000 : 10 ** ((space && "metric" in space && space.decimals) || 0);
  const from = [...stops.map((stop) => stop.at ?? stop), ...agents.map(({ start }) => start)] as Place[];
  const rounded = unrounded ? Math.ceil : Math.round;
  const legs = matrix({ from, space }).costs.map((row) => Array.from(row, (cost) => rounded(Number(cost) * factor)));
  const totalLoad = stops.reduce((sum, { load = 0 }) => sum + load, 0);
  // Thousands of idle vehicles would only slow the peers down.
  const counts = agents.map(({ count = 1, shift, capacity = Infinity }) =>
    count < stops.length / 2
      ? count
      : Math.min(count, shift ? 10 + (stops.length >> 3) : Math.ceil((1.3 * totalLoad) / capacity) + 3),
  );
  return { legs, counts, scaled: (value: number) => Math.round(value * factor) };
}

function withVroom(program: string, problem: Benchmark, seconds: number): Routes {
  const { stops, agents, shipments = [], minimize } = problem;
  const { legs, counts, scaled } = inWholeNumbers(problem);
  const task = (id: number) => {
    const { window, service = 0, load = 0, collect = 0 } = stops[id];
    const time_windows = window && [window.map(scaled)];
    return { id, location_index: id, service: scaled(service), time_windows, delivery: [load], pickup: [collect] };
  };
  // Dearer than any route, where vehicles count first.
  const charge = minimize === "agents" ? scaled(agents[0].shift?.[1] ?? 0) : 0;
  const owners = counts.flatMap((count, agent) => new Array<number>(count).fill(agent));
  const vehicles = owners.map((agent, id) => {
    const { shift, capacity, costs: { fixed = 0, travel = 1 } = {} } = agents[agent];
    const [start_index, end_index] = [stops.length + agent, stops.length + agent];
    const costs = { fixed: scaled(fixed) + charge, per_hour: Math.round(3600 * travel) };
    return { id, start_index, end_index, capacity: [capacity], time_window: shift?.map(scaled), costs };
  });
  const input = {
    vehicles,
    jobs: shipments.length > 0 ? [] : stops.map((_, stop) => task(stop)),
    shipments: shipments.map(({ pickup, delivery, load }) => ({
      pickup: task(pickup),
      delivery: task(delivery),
      amount: [load],
    })),
    matrices: { car: { durations: legs } },
  };
  const found: { vehicle: number; steps: { id: number }[] }[] = runProgram(
    program,
    ["-x5", "-t1", `-l${seconds}`],
    input,
  ).routes;
  return {
    routes: found.map(({ vehicle, steps }) => ({
      agent: owners[vehicle],
      visits: steps.slice(1, -1).map(({ id }) => ({ stop: id })),
    })),
  };
}

function withPyvrp(python: string, problem: Benchmark, seconds: number, seed: number): Routes {
  const { legs, counts, scaled } = inWholeNumbers(problem);
  const { stops, agents } = problem;
  // PyVRP's costs for a unit of distance are whole too.
  const weight = agents.some(({ costs }) => costs) ? 100 : 1;
  const span = (times?: number[]) => times && { tw_early: scaled(times[0]), tw_late: scaled(times[1]) };
  const clients = stops.map(({ window, service = 0, load = 0, collect = 0, release = 0, skipCost }) => ({
    ...span(window),
    service_duration: scaled(service),
    delivery: [scaled(load)],
    pickup: [scaled(collect)],
    release_time: scaled(release),
    ...(skipCost !== undefined && { prize: scaled(skipCost), required: false }),
  }));
  const vehicles = agents.map(({ shift, capacity = 0, maxDuration, reloads, costs = {} }, agent) => ({
    ...span(shift),
    num_available: counts[agent],
    capacity: [scaled(capacity)],
    fixed_cost: scaled(weight * (costs.fixed ?? 0)),
    unit_distance_cost: Math.round(weight * (costs.travel ?? 1)),
    ...(maxDuration !== undefined && { shift_duration: scaled(maxDuration) }),
    ...(reloads && { reload_depots: [agent] }),
  }));
  const barred = agents.map((_, agent) =>
    stops.flatMap((stop, index) => (stop.agents?.includes(agent) === false ? index : [])),
  );
  const words = ["bench/peers/fleet-pyvrp.py", String(seconds), String(seed)];
  // On some inputs it runs on far past its own limit.
  const patience = 1000 * (2 * seconds + 30);
  return runProgram(python, words, { legs, clients, vehicles, barred }, patience) ?? { routes: [] };
}
