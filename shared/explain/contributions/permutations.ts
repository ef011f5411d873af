/**
 * Shapley values from predictions alone (Štrumbelj and Kononenko, 2014). A walk turns a reference row into the row
 * that is explained, one feature at a time, and credits each with its step in log-odds. Every order is also walked
 * backwards, which settles interactions of two features exactly. All rows take the same walks.
 */

import { range } from 'd3-array';
import { allPositions } from '../../numerics/arrays/positions';
import { createRandom, shuffle } from '../../numerics/random/random';
import { isSampled, predict, type Pipeline } from '../../pipeline/pipeline';
import type { Rows } from '../../preprocess/rows';
import { cellsOf, isNumeric, type Column } from '../../table/table';
import { affordableRows, copyRows, quickFit } from '../sample';
import { balancedRows } from './balanced-rows';
import { logOddsAt, matchLogOdds, valuesOfRow, zeroContributions, type Explainer } from './log-odds';

const SEED = 1;
const SECONDS_A_ROW = 0.02;
const FEWEST_STARTS = 16;
const MOST_STARTS = 64;
const BLOCK_CELLS = 500_000;

interface Walk {
  /** Among the reference rows. */
  start: number;
  /** For each feature, the step at which it takes the explained row's cell, from 1. */
  stepOf: number[];
}

function planWalks(fit: Pipeline, { columns, index }: Rows<Column>): Walk[] {
  const random = createRandom([SEED]);
  const affordable = Math.floor(affordableRows(fit, SECONDS_A_ROW) / (2 * (columns.length + 1)));
  const count = Math.min(MOST_STARTS, Math.max(FEWEST_STARTS, affordable));
  return balancedRows(copyRows(columns, index).columns, index.length, count, random).flatMap((at) => {
    const stepOf = range(1, columns.length + 1);
    shuffle(stepOf, random);
    return [stepOf, stepOf.map((step) => columns.length + 1 - step)].map((own) => ({
      start: index[at],
      stepOf: own,
    }));
  });
}

/** A column of cells from two others. A pick is a row of `own`, or the complement (~) of one of `typical`. */
function mixed(own: Column, typical: Column, picks: Int32Array): Column {
  const [ownCells, typicalCells] = [cellsOf(own), cellsOf(typical)];
  if (isNumeric(own)) {
    const values = new Float64Array(picks.length);
    for (let at = 0; at < picks.length; at++)
      values[at] = picks[at] < 0 ? typicalCells[~picks[at]] : ownCells[picks[at]];
    return { ...own, values };
  }
  const shifted = (code: number): number => (code < 0 ? code : code + own.levels.length);
  return {
    ...own,
    levels: own.levels.concat(isNumeric(typical) ? [] : typical.levels),
    codes: picks.map((pick) => (pick < 0 ? shifted(typicalCells[~pick]) : ownCells[pick])),
  };
}

/** The rows and the reference have the columns of the fit's codings. A sampled fit walks with a few of its draws. */
export function permutationExplainer(fit: Pipeline, reference: Rows<Column>, poll: () => void): Explainer {
  const [walks, quick] = [planWalks(fit, reference), quickFit(fit)];
  const steps = reference.columns.length + 1;
  const walksAtOnce = Math.ceil(BLOCK_CELLS / steps ** 2);
  return (rows, explained) => {
    const found = zeroContributions(explained.length, steps - 1);
    const total = explained.length * walks.length;
    for (let first = 0; first < total; first += walksAtOnce) {
      const block = range(first, Math.min(total, first + walksAtOnce)).map((at) => ({
        row: Math.floor(at / walks.length),
        ...walks[at % walks.length],
      }));
      const columns = rows.columns.map((column, source) => {
        poll();
        const picks = new Int32Array(block.length * steps);
        block.forEach(({ row, start, stepOf }, at) => {
          const turn = at * steps + stepOf[source];
          picks.fill(~start, at * steps, turn).fill(rows.index[row], turn, (at + 1) * steps);
        });
        return mixed(column, reference.columns[source], picks);
      });
      const probabilities = predict(quick, { columns, index: allPositions(block.length * steps) }, poll);
      block.forEach(({ row, stepOf }, at) => {
        const logOdds = range(steps).map((step) =>
          logOddsAt(probabilities, fit.classes.length, at * steps + step, explained[row]),
        );
        const values = valuesOfRow(found, row);
        found.base[row] += logOdds[0] / walks.length;
        stepOf.forEach(
          (step, source) => (values[source] += (logOdds[step] - logOdds[step - 1]) / walks.length),
        );
      });
    }
    if (isSampled(fit)) matchLogOdds(found, predict(fit, rows, poll), explained);
    return found;
  };
}
