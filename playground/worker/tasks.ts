/**
 * Everything that can take long, done on a worker of the page's own. The worker keeps the problem and its plan, so
 * that a large file never crosses the page's thread; `solve` searches on further workers.
 */
import { type Plan, type Problem, solve, verify, WayfoldError } from "wayfold";
import { type ContestName, type ContestRun, explainContest, runContest } from "wayfold/contests";
import { type PlanFormat, type ProblemFile, writePlan } from "wayfold/formats";
import { type Layout, layOut, renderSvg, type SvgOptions } from "wayfold/render";
import type { Drawing } from "../map/types.ts";
import { scatter } from "../scatter.ts";
import { encodeLink } from "../state/link.ts";
import type { Brief, Saved } from "../state/schemas.ts";
import { contestAsCode, problemAsCode } from "./code.ts";
import { areSingle, drawingOf, layoutOf, sceneryOf } from "./drawing.ts";
import { changesGroup, type Group, listingOf } from "./listing.ts";
import { notesOf } from "./notes.ts";
import { type Day, orderFields, stopOf } from "./orders.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";
import { type Places, placesOf, spaceOf } from "./places.ts";
import { isDay, type Posed, pose, posedAsIs, vanNames } from "./pose.ts";
import { valuesOf } from "./read-files.ts";
import { badField, inPagesWords } from "./words.ts";

/** Drawing may take this share of the time while a search runs. */
const DRAWING_SHARE = 0.1;
const LONGEST_OUTPUT = 100_000;

export type Download = PlanFormat | "html" | "xlsx" | "svg";

/** A plan as the desk shows it: on the map or, with no coordinates, as a picture; and as a list. */
export interface Shown {
  drawing?: Drawing;
  picture?: Blob;
  groups: Group[];
}

/** The best plan so far. */
export interface Report {
  outcome: Outcome;
  elapsedMs: number;
  plan?: Plan;
  shown?: Shown;
}

export interface Search {
  timeLimitMs?: number;
  threads?: number;
  prove?: boolean;
  /** Asks for what the desk shows, with any picture in this style. Only the last report then has the plan. */
  show?: SvgOptions;
  /** A plan that was found before. It is reported as it is, or with `prove` is started from. */
  known?: Saved<"desk">["result"];
}

export type Tasks = ReturnType<typeof createTasks>;
export type Summary = Awaited<ReturnType<Tasks["open"]>>;

export function createTasks(report: (report: Report) => void) {
  let posed: Posed | undefined;
  let geometry: { places: Places; layout?: Layout } | undefined;
  let settings: { timeLimitMs?: number; path?: boolean } = {};
  let roadsName = "";
  let best: Plan | undefined;
  let search: AbortController | undefined;
  let run: ContestRun | undefined;

  const held = () => needed(posed, "There is no problem yet.");
  const map = () => needed(geometry, "There is no problem yet.");
  const plan = () => needed(best, "There is no plan yet.");
  /** The file, with a name for everything. */
  const labels = (): ProblemFile | undefined =>
    posed && geometry ? { ...posed.file, names: geometry.places.names } : posed?.file;

  function hold(problem: Problem): void {
    [posed, best] = [posedAsIs({ problem, format: "json", notes: [] }), undefined];
  }

  function draw(options: SvgOptions): Blob {
    const { file } = held();
    return new Blob([renderSvg(file.problem, plan(), { ...file, ...options })], { type: "image/svg+xml" });
  }

  function shownOf({ plan: found, changes }: ReturnType<Posed["conclude"]>, style: SvgOptions): Shown {
    const [{ file }, { places, layout }] = [held(), map()];
    const groups = [...(changes ? [changesGroup(changes, file, places)] : []), ...listingOf(file, found, places)];
    return layout ? { groups, drawing: drawingOf(file, found, places, layout) } : { groups, picture: draw(style) };
  }

  return {
    hold,
    scatter: (recipe: Saved<"points">) => hold({ kind: "tour", stops: scatter(recipe) }),
    labels,

    async open(brief: Brief) {
      [posed, geometry, best] = [undefined, undefined, undefined];
      const { seconds, path } = valuesOf(brief.settings) as { seconds?: number; path?: boolean };
      settings = { timeLimitMs: seconds && 1000 * seconds, path };
      roadsName = brief.sources.find(({ role }) => role === "roads")?.name ?? "";
      posed = await pose(brief);
      const { file, unused } = posed;
      const [places, layout] = await laidOut(posed);
      geometry = { places, layout };
      const { problem, table, clock, unit } = file;
      const isTime = problem.kind === "schedule" && problem.minimize === "finish";
      return {
        ...notesOf(file, unused),
        table,
        // A transport's cost is amounts times distances, which has no unit that we know.
        measure: isTime ? { clock } : { unit: problem.kind === "transport" && "from" in problem ? undefined : unit },
        downloads: downloadsOf(file, places),
        scenery: layout && sceneryOf(layout, places),
        names: places.names,
        vans: isDay(file) ? vanNames(file) : undefined,
        haltable: isDay(file) && areSingle(file.problem),
        orderFields: isDay(file) ? orderFields(file) : undefined,
      };
    },

    async solve({ show, known, ...options }: Search): Promise<Report> {
      search = new AbortController();
      const { signal } = search;
      const { file, problem, conclude, initial } = held();
      const earlier = known?.plan as Plan | undefined;
      // This starts a worker if none is idle, so that neither the clock nor the time limit counts its download.
      if (!known) await solve({ kind: "assign", costs: [] });
      const began = performance.now();
      let nextDrawing = 0;
      const reportOn = (latest: Plan, last: boolean): Report => {
        const found = earlier && isBehind(latest, earlier) ? { ...earlier, notes: latest.notes } : latest;
        const now = performance.now();
        const figures = { outcome: outcomeOf(found, labels() ?? file), elapsedMs: now - began };
        if (show !== undefined && !last && now < nextDrawing) return figures;
        const concluded = conclude(found);
        best = concluded.plan;
        if (show === undefined) return { ...figures, plan: best };
        const shown = shownOf(concluded, show);
        nextDrawing = now + Math.max(300, (performance.now() - now) / DRAWING_SHARE);
        return { ...figures, shown, plan: last ? best : undefined };
      };
      if (earlier && !options.prove) return { ...reportOn(earlier, true), elapsedMs: known?.elapsedMs ?? 0 };
      const start = earlier?.cost == null ? initial : "order" in earlier ? earlier.order : earlier;
      const limits = options.prove ? { ...settings, timeLimitMs: undefined } : settings;
      const onPlan = (found: Plan) => report(reportOn(found, false));
      return reportOn(await solve(problem, { ...limits, ...options, initial: start, signal, onPlan }), true);
    },
    stop: () => search?.abort(),
    verify: () => verify(held().problem, plan()),

    /** The user's own cells for a stop. */
    record(place: number): string[][] {
      const { records } = held().file;
      const cells = records?.rows[place]?.map((cell, column) => [records.columns[column], cell]) ?? [];
      return cells.flatMap(([heading, cell]) =>
        /^(string|number)$/.test(typeof cell) && cell !== "" ? [[`${heading}`, `${cell}`]] : [],
      );
    },
    placeAt: (x: number, y: number) =>
      Object.values(map().layout?.placeAt?.(x, y) ?? {})
        .map((value) => Number(value.toFixed(5)))
        .join(", "),
    checkOrder(order: Record<string, string>): void {
      const { file } = held();
      const stop = stopOf(order, file as Day);
      try {
        layOut([stop], { space: spaceOf(file.problem) });
      } catch (error) {
        throw error instanceof WayfoldError ? badField("place", inPagesWords(error.detailParts)) : error;
      }
    },

    draw,
    write: async (format: Download) => new Blob([(await writePlan(held().file, plan(), format)) as BlobPart]),
    code(): string {
      const { problem } = held();
      const space = spaceOf(problem);
      return problemAsCode(
        problem,
        space && "profile" in space ? { name: roadsName, profile: `${space.profile}` } : undefined,
      );
    },
    link: encodeLink,

    contest(name: ContestName, text: string) {
      const began = performance.now();
      run = runContest(name, text);
      const { output, cases } = run;
      const shown =
        output.length > LONGEST_OUTPUT ? `${output.slice(0, output.lastIndexOf("\n", LONGEST_OUTPUT))}\n…` : output;
      return { shown, output: new Blob([output]), cases: cases.length, elapsedMs: performance.now() - began };
    },
    /** The last run with only this case, and how its answer arises. */
    contestCase(index: number) {
      const { name, cases } = needed(run, "Nothing has been run yet.");
      const only = { name, output: "", cases: cases.slice(index, index + 1) } as ContestRun;
      return { run: only, lines: explainContest(only) };
    },
    contestCode: contestAsCode,
  };
}

/** A proof builds its bound afresh, and until it is as good, the earlier plan says more. */
function isBehind(latest: Plan, earlier: Plan): boolean {
  const [prize, earlierPrize] = [latest, earlier].map((plan) => ("prize" in plan ? plan.prize : null));
  const isSame = latest.status === "feasible" && latest.cost === earlier.cost && prize === earlierPrize;
  return isSame && (latest.bound ?? -Infinity) < (earlier.bound ?? -Infinity);
}

function needed<Value>(value: Value | undefined, message: string): Value {
  if (value === undefined) throw new Error(message);
  return value;
}

/** A problem that cannot be laid out is a bad one, and the solver's message says where in the user's own terms. */
async function laidOut({ file, problem }: Posed): Promise<[Places, Layout | undefined]> {
  try {
    const places = placesOf(file);
    return [places, layoutOf(file, places)];
  } catch (error) {
    await solve(problem, { timeLimitMs: 0 });
    throw error;
  }
}

function downloadsOf({ problem, format, positions }: ProblemFile, { all, count }: Places): Download[] {
  const first = (positions ?? all)[0];
  const hasStrokes = problem.kind === "tour" && all.length > count;
  const onGlobe = !hasStrokes && typeof first === "object" && "lat" in first;
  const isRoute = problem.kind === "tour" || problem.kind === "schedule";
  const applies = {
    svg: format === "svg",
    html: isRoute && format !== "svg",
    csv: true,
    xlsx: true,
    gpx: onGlobe && isRoute,
    geojson: onGlobe,
    json: true,
    tour: format === "tsplib" && problem.kind === "tour",
  };
  return (Object.keys(applies) as Download[]).filter((name) => applies[name]);
}
