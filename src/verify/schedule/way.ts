/** Rechecks a route's `path`: it must lead through the route's places by cheapest ways, in its agent's space. */
import { NOWHERE, type Progress, type ScheduleModel } from "../../model/schedule/checked.ts";
import { GraphSites } from "../../space/graph/sites.ts";
import type { GridSites } from "../../space/sites.ts";
import { agrees, type Findings } from "../findings.ts";
import { checkGraphPath } from "../graph-path.ts";
import { readCells, walkedCost } from "../tour-walk.ts";
import type { StatedRoute } from "./course.ts";

/** `travel` is the sum of the route's legs. Needs: its indices all name something, and each leg has a way. */
export function checkWay(
  model: ScheduleModel,
  route: StatedRoute,
  field: string,
  travel: number,
  progress: Progress | undefined,
  all: Findings,
): void {
  const { sites, start, end, reloads } = model.agents[route.agent];
  // In other spaces, `path` is a field of the caller's own.
  if (route.path === undefined || sites.walk === undefined) return;
  const findings = { add: (path: string, fault: string) => all.add(`${field}.${path}`, fault) };
  if (!Array.isArray(route.path)) {
    findings.add("path", "is not a list of places");
    return;
  }
  const reloadSites = new Map(route.reloads?.map(({ after, index }) => [after, reloads[index].site]));
  const hasEnded = progress !== undefined && route.visits.length <= progress.done.visits.length;
  const reachesEnd = !hasEnded || progress.ended.travel > progress.spent.travel;
  const passed = [
    start,
    ...route.visits.flatMap(({ stop }, position) => [reloadSites.get(position) ?? NOWHERE, stop]),
    reloadSites.get(route.visits.length) ?? NOWHERE,
    reachesEnd ? end : NOWHERE,
  ].filter((site) => site !== NOWHERE);
  const nameOf = (site: number) =>
    site < model.stops.length ? `stop ${site}` : `the agent's ${site === start || site === end ? "base" : "reload"}`;
  if (sites instanceof GraphSites) checkGraphPath(sites, passed, route.path, findings, nameOf);
  if (sites.onAnyGrid) checkWalk(sites.onAnyGrid, passed, travel, route.path, findings, nameOf);
}

function checkWalk(
  sites: GridSites,
  passed: number[],
  cost: number,
  path: unknown[],
  findings: Pick<Findings, "add">,
  nameOf: (site: number) => string,
): void {
  const cells = readCells(sites.grid, path, "path", findings);
  const walked = cells && walkedCost(sites.grid, cells, findings);
  if (cells === null || walked === null) return;
  let step = 0;
  for (const site of passed) {
    step = cells.indexOf(sites.cells[site], step);
    if (step < 0) {
      findings.add("path", `does not pass ${nameOf(site)} in its turn`);
      return;
    }
  }
  // Every step costs something, so a walk of the least cost neither begins early nor goes on.
  if (!agrees(walked, cost)) findings.add("path", `costs ${walked}, but the legs come to ${cost}`);
}
