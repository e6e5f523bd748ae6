/**
 * Seeded inputs in VROOM's format that mix its rules: a working day in a town 20 km across. Only a break's `max_load` is
 * left out, since with it VROOM 1.14 never ends on about a third of them.
 */
import { seededRandom } from "./support.ts";

const HOUR = 3600;

/** `tasks` counts jobs, pickups and deliveries. The fleet can do most of them, and seldom all. */
export function mixedInput(seed: number, tasks: number) {
  const random = seededRandom(seed);
  const between = (least: number, most: number) => least + Math.floor(random() * (most - least + 1));
  const sometimes = <Fields>(share: number, fields: () => Fields) => (random() < share ? fields() : {});

  const size = 3 + Math.ceil(0.85 * tasks);
  const points = Array.from({ length: size }, () => [between(0, 20_000), between(0, 20_000)]);
  const distances = points.map(([x, y]) =>
    points.map((to) => Math.round(Math.hypot(x - to[0], y - to[1]) * (1.2 + 0.2 * random()))),
  );
  const durationsAt = (speed: number) => distances.map((row) => row.map((metres) => Math.round(metres / speed)));

  const windows = (earliest: number, latest: number) => {
    const open = between(earliest * HOUR, latest * HOUR);
    const first = [open, open + between(HOUR / 2, 2 * HOUR)];
    return { time_windows: random() < 0.25 ? [first, [open + 3 * HOUR, open + 4 * HOUR]] : [first] };
  };
  const task = (id: number, earliest: number, latest: number) => ({
    id,
    location_index: between(3, size - 1),
    service: between(60, 600),
    ...sometimes(0.3, () => ({ setup: between(60, 300) })),
    ...sometimes(0.6, () => windows(earliest, latest)),
  });
  const amount = () => [between(1, 10), between(0, 6)];
  const needs = () => ({
    ...sometimes(0.25, () => ({ skills: [between(1, 3)] })),
    ...sometimes(0.2, () => ({ priority: between(1, 10) })),
  });

  const shipments = Array.from({ length: Math.floor(tasks / 6) }, (_, index) => ({
    pickup: task(index, 8, 11),
    delivery: task(index, 11, 15),
    amount: amount(),
    ...needs(),
  }));
  const jobs = Array.from({ length: tasks - 2 * shipments.length }, (_, index) => ({
    ...task(index, 8, 15),
    ...sometimes(0.7, () => ({ delivery: amount() })),
    ...sometimes(0.3, () => ({ pickup: amount() })),
    ...needs(),
  }));
  const vehicles = Array.from({ length: Math.ceil(tasks / 14) + 1 }, (_, id) => {
    const depot = between(0, 2);
    const ends = [{ start_index: depot }, { end_index: depot }, { start_index: depot, end_index: between(0, 2) }];
    const lunch = { id: 1, time_windows: [[11.5 * HOUR, 13 * HOUR]], service: 1800 };
    const coffee = { id: 2, time_windows: [[14.5 * HOUR, 15.5 * HOUR]], service: 600 };
    return {
      id,
      ...(ends[between(0, 7)] ?? { start_index: depot, end_index: depot }),
      capacity: [between(40, 80), between(25, 50)],
      skills: [1, 2, 3].filter(() => random() < 0.6),
      time_window: [between(7, 9) * HOUR, between(16, 18) * HOUR],
      ...sometimes(0.2, () => ({ profile: "bike" })),
      ...sometimes(0.6, () => ({ breaks: random() < 0.4 ? [lunch, coffee] : [lunch] })),
      ...sometimes(0.3, () => ({ speed_factor: between(7, 13) / 10 })),
      ...sometimes(0.3, () => ({ max_tasks: between(8, 20) })),
      ...sometimes(0.3, () => ({ max_travel_time: between(2, 4) * HOUR })),
      ...sometimes(0.3, () => ({ max_distance: between(60, 120) * 1000 })),
      ...sometimes(0.6, () => ({
        costs: { fixed: between(0, 3000), per_hour: between(2000, 5000), per_km: between(0, 60) },
      })),
    };
  });
  const matrices = { car: { durations: durationsAt(10), distances }, bike: { durations: durationsAt(5), distances } };
  return { vehicles, jobs, shipments, matrices };
}
