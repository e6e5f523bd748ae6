/** What is listed here is kept in every later release. Add to these lists; never take from them. */

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { node, wayfold } from "./support.ts";

const { exports: entries } = JSON.parse(readFileSync("package.json", "utf8"));
const sorted = (names) => names.trim().split(/\s+/).sort();

const SURFACE = {
  ".": {
    values: "WayfoldError assign matrix path prepare schedule solve solveMany tour transport verify",
    types: `Agent Amount Break Reload ScheduleOptions Shipment Stroke UnderWay
      AssignDuals AssignOptions Coordinates AssignPlan AssignProblem Costs ErrorCode Failure Kind LatLon Options Phrase Place Plan Point
      Problem Progress Route SchedulePlan ScheduleProblem SolveOptions Space Status Stop TourOptions TourPlan
      TourProblem TransportDuals TransportOptions TransportPlan TransportProblem Verdict Visit
      Edge Edges MatrixProblem MatrixResult PathProblem PathResult Prepared PreparedGrid Snapped`,
  },
  "./contests": {
    values: `CONTESTS collectingGold explainContest runContest shiftingPaths spreadStones twirlingTowardsFreedom upstairsDownstairs
      xenoArchaeology zombieSmash`,
    types: `Activity Contest ContestCases ContestName ContestRun Count GoldConstants GoldResult ShiftingResult
      StonesResult Tile TwirlingCase TwirlingResult UpstairsCase UpstairsResult XenoResult Zombie
      ZombieConstants ZombieResult`,
  },
  "./formats": {
    values: "FORMATS MAX_BYTES readPlan readProblem replan writePlan",
    types: "Changes Format PlanFormat ProblemFile ReadOptions Replanning ReplanOptions TablePreview",
  },
  "./render": {
    values: "formatBound formatCost formatGap formatPhrase formatTime layOut offsetLine renderSvg",
    types: "Labels Layout LayoutOptions SvgOptions",
  },
  "./roads": { values: "readRoads writeRoads", types: "Roads RoadsOptions" },
};

test("the package's entries", () => {
  expect(Object.keys(entries)).toEqual([...Object.keys(SURFACE), "./schema/*.json", "./package.json"]);
});

test.each(Object.entries(SURFACE))("the exports of %s", (entry, { values, types }) => {
  const { stdout } = node(["-e", `import("wayfold${entry.slice(1)}").then((all) => console.log(...Object.keys(all)))`]);
  expect(sorted(stdout)).toEqual(sorted(values));

  const declarations = readFileSync(entries[entry].import.types, "utf8");
  const lists = [...declarations.matchAll(/^export (?:type )?(\*|\{[^}]*\})/gm)].map((match) => match[1]);
  expect(sorted(lists.join(" ").replace(/[{},]|\btype\b/g, " "))).toEqual(sorted(`${values} ${types}`));
});

const SOLVING = "--json --time --seed --threads --out";
const READING = `--format --columns --decimal --cost --round --moves --stops --wall-layer --wall-property --wall-tiles
  --roads --profile --stops-layer --sheet`;
const TOUR = "--start --end --reach --strokes --restack";
const ASSIGN = "--maximize --max-cost --unmatched-cost";
const FLEET = `--agents --capacity --shift --speed --depot --time-unit --minimize --from --now --cancel --halt
  --change-cost --fleet --fleet-columns --depots`;
const MATRIX = "--matrix --matrix-unit";

test.each(
  Object.entries({
    tour: `${SOLVING} ${READING} ${TOUR} ${MATRIX} --no-bound --no-path --prove`,
    assign: `${SOLVING} ${READING} ${ASSIGN} --target`,
    transport: `${SOLVING} ${READING} --partial --target`,
    schedule: `${SOLVING} ${READING} ${MATRIX} ${FLEET} --prove`,
    solve: `${SOLVING} --no-path --prove --roads --profile`,
    verify: `--json ${READING} ${TOUR} ${ASSIGN} ${MATRIX} ${FLEET} --partial --target`,
    path: `--from --to --json --out ${READING.replace(/--stops\s/, "")}`,
    roads: "--profile --out",
    vroom: "--input --output --limit --threads --explore --geometry --roads",
    contest: "--json --sample --explain --case",
    playground: "--port",
  }),
)("the flags of wayfold %s", (command, flags) => {
  const listed = wayfold([command, "--help"]).stdout.match(/(?<=^ {2}(?:-\w, )?)--(?!help)[a-z-]+/gm);
  expect(listed.sort()).toEqual(sorted(flags));
});
