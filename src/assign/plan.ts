/** Writes the solver's pairs and duals as a plan, in the problem's own rows, columns and sign. */

import { exactSum } from "../core/exact-sum.ts";
import { because, phrase } from "../core/reasons.ts";
import { NONE, type Pairing, type Proof } from "../flow/matching/matching.ts";
import type { Optimum, Piece, Progress } from "../flow/matching/selection.ts";
import { isSmall, matchSmall } from "../flow/matching/small.ts";
import type { AssignModel } from "../model/assign/model.ts";
import type { AssignDuals, AssignPlan } from "../model/assign/types.ts";
import { CostTable } from "../space/cost-table.ts";
import { matchingTolerance } from "../space/pair-costs.ts";
import { shareUnmatchedCost } from "./unmatched-duals.ts";

/**
 * The plan for a small table with no rule beside its costs, or undefined if it needs more than one call of the kernel.
 * For a tracker's frame, going the general way takes longer than solving.
 */
export function smallTablePlan(model: AssignModel): AssignPlan | undefined {
  const { source, rows, cols, sign, maxCost, unmatchedCost } = model;
  const plain = sign === 1 && maxCost === Infinity && unmatchedCost === undefined && source instanceof CostTable;
  if (!plain || rows > cols || !isSmall(source)) return undefined;
  const found = matchSmall(source);
  if (found.kind === "shortage" || 2 * found.gap > matchingTolerance(found.paid)) return undefined;
  const { colOf, rowDuals, prices } = found;
  const pairs: AssignPlan["pairs"] = new Array(rows);
  for (let row = 0; row < rows; row++) pairs[row] = [row, colOf[row]];
  for (let col = 0; col < cols; col++) prices[col] = 0 - prices[col];
  const unmatchedCols = rows === cols ? [] : colsLeft(colOf, cols);
  const cost = exactSum(found.paid);
  return {
    status: "optimal",
    cost,
    bound: cost,
    pairs,
    unmatchedRows: [],
    unmatchedCols,
    duals: { rows: rowDuals, cols: prices },
  };
}

function colsLeft(colOf: number[], cols: number): number[] {
  const rowOf = noPartners(cols);
  for (let row = 0; row < colOf.length; row++) rowOf[colOf[row]] = row;
  const left: number[] = [];
  for (let col = 0; col < cols; col++) if (rowOf[col] === NONE) left.push(col);
  return left;
}

export function provedPlan(model: AssignModel, { proofs: pieces, ways }: Optimum): AssignPlan {
  const { cost, pairs, unmatchedRows, unmatchedCols } = planOf(model, pieces);
  const duals: AssignDuals = layerOf(model, pieces, 0);
  if (pieces.length > 1) duals.cover = coverOf(pieces);
  const depths = pieces.reduce((most, piece) => Math.max(most, piece[1].layers.length), 0);
  for (let depth = 1; depth < depths; depth++) {
    duals.corrections ??= [];
    duals.corrections.push(layerOf(model, pieces, depth));
  }
  if (ways !== undefined) duals.ways = ways;
  if (model.unmatchedCost !== undefined) shareUnmatchedCost(model, pieces[0], duals);
  return { status: "optimal", cost, bound: cost, pairs, unmatchedRows, unmatchedCols, duals };
}

export function draftPlan(model: AssignModel, { pieces, maximum, bound, floors }: Progress): AssignPlan {
  const plan = planOf(model, pieces);
  const count = plan.pairs.length;
  let least = maximum ? bound : -Infinity;
  if (model.unmatchedCost !== undefined && least > -Infinity) {
    // The bound leaves out the lines that the larger side has over.
    const surplus = model.sign * model.unmatchedCost * Math.abs(model.rows - model.cols);
    least += surplus - 2 * Number.EPSILON * (Math.abs(least) + Math.abs(surplus));
  }
  if (floors !== undefined) {
    // The best plan has `count` pairs or, for all that is known, more.
    const sorted = Float64Array.from(floors).sort();
    least = Math.max(least, exactSum(sorted.filter((floor, rank) => rank < count || (!maximum && floor < 0))));
  }
  if (least > -Infinity) plan.bound = model.sign * Math.min(least, model.sign * plan.cost) + 0;
  if (!maximum)
    Object.assign(plan, because(phrase`${{ ended: "early" }} before it knew whether there can be more pairs`));
  if (!maximum && count === 0) plan.status = "unknown";
  return plan;
}

function planOf(model: AssignModel, pieces: readonly Piece<Pairing>[]): AssignPlan & { cost: number } {
  const partnerOfRow = noPartners(model.rows);
  const partnerOfCol = noPartners(model.cols);
  // The first is that of the unmatched lines.
  const costs = [0];
  for (let piece = 0; piece < pieces.length; piece++) {
    const part = pieces[piece][0];
    const { colOf, paid } = pieces[piece][1];
    const own = part.swapped ? partnerOfCol : partnerOfRow;
    const other = part.swapped ? partnerOfRow : partnerOfCol;
    for (let row = 0; row < part.rows; row++) {
      if (colOf[row] === NONE) continue;
      own[part.rowId(row)] = part.colId(colOf[row]);
      other[part.colId(colOf[row])] = part.rowId(row);
      costs.push(paid[row]);
    }
  }
  const pairs: AssignPlan["pairs"] = new Array(costs.length - 1);
  const unmatchedRows: number[] = [];
  const unmatchedCols: number[] = [];
  for (let row = 0, pair = 0; row < model.rows; row++) {
    if (partnerOfRow[row] === NONE) unmatchedRows.push(row);
    else pairs[pair++] = [row, partnerOfRow[row]];
  }
  for (let col = 0; col < model.cols; col++) if (partnerOfCol[col] === NONE) unmatchedCols.push(col);
  // Adding 0 turns -0 into 0, here and below.
  costs[0] = model.sign * (model.unmatchedCost ?? 0) * (unmatchedRows.length + unmatchedCols.length);
  const cost = model.sign * exactSum(costs) + 0;
  return { status: "feasible", cost, bound: null, pairs, unmatchedRows, unmatchedCols, duals: null };
}

function layerOf(model: AssignModel, pieces: readonly Piece<Proof>[], depth: number) {
  const { sign } = model;
  const rows = zeros(model.rows);
  const cols = zeros(model.cols);
  for (let piece = 0; piece < pieces.length; piece++) {
    const part = pieces[piece][0];
    const { layers } = pieces[piece][1];
    if (depth >= layers.length) continue;
    const { rowDuals, prices } = layers[depth];
    const own = part.swapped ? cols : rows;
    const other = part.swapped ? rows : cols;
    for (let row = 0; row < part.rows; row++) own[part.rowId(row)] = sign * rowDuals[row] + 0;
    for (let col = 0; col < part.cols; col++) other[part.colId(col)] = 0 - sign * prices[col];
  }
  return { rows, cols };
}

/** Each part's own rows are all matched, and between them they touch every allowed pair. */
function coverOf(pieces: readonly Piece<Proof>[]) {
  const cover = { rows: [] as number[], cols: [] as number[] };
  for (const [part] of pieces) {
    for (let row = 0; row < part.rows; row++) (part.swapped ? cover.cols : cover.rows).push(part.rowId(row));
  }
  return cover;
}

/** Apart from `zeros`, because V8 makes every array from one line hold floats once any of them has. */
function noPartners(length: number): number[] {
  const partners = new Array<number>(length);
  for (let line = 0; line < length; line++) partners[line] = NONE;
  return partners;
}

function zeros(length: number): number[] {
  const duals = new Array<number>(length);
  for (let line = 0; line < length; line++) duals[line] = 0;
  return duals;
}
