/** A plan of any kind as text for a person. */
import type { AssignPlan, AssignProblem } from "../../core/types/assign.ts";
import type { Plan, Problem } from "../../core/types/problem.ts";
import type { SchedulePlan } from "../../core/types/schedule.ts";
import type { TourPlan } from "../../core/types/tour.ts";
import type { TransportPlan, TransportProblem } from "../../core/types/transport.ts";
import { counted, listed } from "../../core/words.ts";
import { formatCost, formatGap, formatNumber, formatTime } from "../figures.ts";
import { inked, MOST_ROWS, nameOf, type TextOptions, table } from "./layout.ts";
import { printable } from "./printable.ts";
import { tourText } from "./tour.ts";

const STATUS_INKS = { optimal: "green", feasible: "yellow", infeasible: "red", unknown: "red" } as const;

export function renderText(problem: Problem, plan: Plan, options: TextOptions): string {
  const blocks = [headline(problem, plan, options), ...body(problem, plan, options)];
  const texts = blocks.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return `${texts.join("\n\n")}\n`;
}

function body(problem: Problem, plan: Plan, options: TextOptions): string[][] {
  if (problem.kind === "tour") return tourText(problem, plan as TourPlan, options);
  if (problem.kind === "assign") return assignText(problem, plan as AssignPlan, options);
  if (problem.kind === "transport") return [transportText(problem, plan as TransportPlan, options)];
  return scheduleText(plan as SchedulePlan, options);
}

function headline(problem: Problem, plan: Plan, options: TextOptions): string[] {
  const finishing = problem.kind === "schedule" && problem.minimize === "finish";
  const figure = (value: number) => (finishing ? formatTime(value, options.clock) : formatCost(value, options.unit));
  const parts = [inked(plan.status, STATUS_INKS[plan.status], options)];
  const prizeBound = "prizeBound" in plan ? plan.prizeBound : null;
  if ("prize" in plan && plan.prize !== null && prizeBound) {
    parts.push(`prize ${formatNumber(plan.prize)} of at most ${formatNumber(prizeBound)}`);
  }
  if (plan.cost !== null) {
    parts.push(inked(`${finishing ? "finish" : "cost"} ${figure(plan.cost)}`, "strong", options));
    if (plan.bound !== null && plan.bound !== plan.cost && !prizeBound) parts.push(`bound ${figure(plan.bound)}`);
    parts.push(`gap ${formatGap(plan)}`);
  }
  return [parts.join("  "), ...(plan.reason === undefined ? [] : [printable(plan.reason)])];
}

function assignText(problem: AssignProblem, plan: AssignPlan, options: TextOptions): string[][] {
  const rowName = (row: number) => nameOf(options.names, row, `row ${row}`);
  const columnName = (column: number) => nameOf(options.columnNames, column, `column ${column}`);
  const rowAt = (index: number) => {
    const [row, column] = plan.pairs[index];
    const costs = "costs" in problem ? problem.costs : undefined;
    const cost = costs && ("data" in costs ? costs.data[row * costs.cols + column] : costs[row][column]);
    return [rowName(row), columnName(column), cost === undefined ? "" : formatCost(cost, options.unit)];
  };
  const unmatched = [plan.unmatchedRows.map(rowName), plan.unmatchedCols.map(columnName)];
  return [
    table(["from", "to", ">cost"], plan.pairs.length, rowAt, options),
    unmatched.filter((names) => names.length > 0).map((names) => `Unmatched: ${listed(names)}`),
  ];
}

function transportText(problem: TransportProblem, { moves }: TransportPlan, options: TextOptions): string[] {
  const width = "piles" in problem ? problem.piles[0]?.length : undefined;
  const place = (names: TextOptions["names"], index: number, noun: string) =>
    width === undefined ? nameOf(names, index, `${noun} ${index}`) : `${index % width}, ${Math.floor(index / width)}`;
  const rowAt = (index: number) => {
    const { from, to, amount } = moves[index];
    return [place(options.names, from, "source"), place(options.columnNames, to, "sink"), formatNumber(amount)];
  };
  const header = width === undefined ? ["from", "to", ">amount"] : ["from x, y", "to x, y", ">amount"];
  return table(header, moves.length, rowAt, options);
}

function scheduleText({ routes, skipped }: SchedulePlan, options: TextOptions): string[][] {
  const time = (value: number) => formatTime(options.clock ? 60 * Math.round(value / 60) : value, options.clock);
  const brief = routes.reduce((sum, { visits }) => sum + visits.length, 0) > MOST_ROWS;
  const blocks = routes.slice(0, MOST_ROWS).map(({ agent, visits, depart, finish, cost, load }, index) => {
    const facts = [
      counted(visits.length, "stop"),
      formatCost(cost, options.unit),
      `${time(depart)} to ${time(finish)}`,
    ];
    if (load > 0) facts.push(`load ${formatNumber(load)}`);
    const title = `Route ${index + 1}, ${nameOf(options.agentNames, agent, `agent ${agent}`)}`;
    const rowAt = (position: number) => {
      const { stop, arrive, start, leave } = visits[position];
      return [String(stop), nameOf(options.names, stop), time(arrive), time(start), time(leave)];
    };
    const header = [">stop", "name", ">arrive", ">start", ">leave"];
    return [
      `${inked(title, "strong", options)}: ${facts.join(", ")}`,
      ...table(header, brief ? 0 : visits.length, rowAt, options),
    ];
  });
  const skippedAt = (index: number) => {
    const { stop, reason } = skipped[index];
    return [String(stop), nameOf(options.names, stop), printable(reason)];
  };
  return [
    ...(brief ? [[...blocks.flat(), "--out or --json gives every visit"]] : blocks),
    table([">skipped", "name", "why"], skipped.length, skippedAt, options),
  ];
}
