import { sum } from 'd3-array';
import type { Blend } from '../../models/blend';
import { findModel } from '../../models/registry';
import { predict, type Pipeline } from '../../pipeline/pipeline';
import { rowsFor, type Rows } from '../../preprocess/rows';
import type { Column } from '../../table/table';
import type { Dataset } from '../../task/dataset';
import { copyRows, representativeRows } from '../sample';
import { blendContributions, matchLogOdds, toLogOdds, type Explainer } from './log-odds';
import { permutationExplainer } from './permutations';

const MOST_REFERENCE_ROWS = 2_000;
const FEWEST_REFERENCE_ROWS = 100;
/** Rows times features times classes. */
const MOST_CELLS = 4_000_000;

/** The typical training rows that a row is set against. */
export function sampleReference(dataset: Dataset): Rows<Column> {
  const affordable = Math.floor(MOST_CELLS / (dataset.features.length * dataset.classes.length));
  const count = Math.min(MOST_REFERENCE_ROWS, Math.max(FEWEST_REFERENCE_ROWS, affordable));
  return copyRows(dataset.features, representativeRows(dataset, count));
}

/** With a value for each of the fit's codings. */
function singleExplainer(fit: Pipeline, reference: Rows<Column>, poll: () => void): Explainer {
  const explain = findModel(fit.kind).contributions?.(fit.parameters, fit.preprocessing, reference, poll);
  if (!explain) return permutationExplainer(fit, reference, poll);
  return (rows, explained) => {
    const scores = explain(rows);
    const found = toLogOdds(scores, explained);
    if (scores.approximate) matchLogOdds(found, predict(fit, rows, poll), explained);
    return found;
  };
}

/** A shift moves the base. Among several rivals it also reweighs them, and what that changes is shared by size. */
function shiftedExplainer(
  fit: Pipeline,
  shifts: number[],
  reference: Rows<Column>,
  poll: () => void,
): Explainer {
  const explain = createExplainer({ ...fit, shifts: undefined }, reference, poll);
  const rivals = shifts.length - 1;
  return (rows, explained) => {
    const found = explain(rows, explained);
    explained.forEach((own, row) => (found.base[row] += shifts[own] - (sum(shifts) - shifts[own]) / rivals));
    if (rivals > 1) matchLogOdds(found, predict(fit, rows, poll), explained);
    return found;
  };
}

/** Gives a value for each of the reference's columns, which is 0 for one that the fit does not read. */
export function createExplainer(fit: Pipeline, reference: Rows<Column>, poll: () => void): Explainer {
  if (fit.shifts) return shiftedExplainer(fit, fit.shifts, reference, poll);
  if (findModel(fit.kind).blends) {
    const { members } = fit.parameters as Blend;
    const explainers = members.map((member) => createExplainer({ ...fit, ...member }, reference, poll));
    const weights = members.map(({ weight }) => weight);
    return (rows, explained) =>
      blendContributions(
        explainers.map((explain) => explain(rows, explained)),
        weights,
      );
  }
  const { codings } = fit.preprocessing;
  const explain = singleExplainer(fit, rowsFor(codings, reference), poll);
  const placeOf = new Map(reference.columns.map(({ name }, place) => [name, place]));
  const places = codings.map(({ feature }) => placeOf.get(feature) ?? -1);
  return (rows, explained) => {
    const { base, values } = explain(rowsFor(codings, rows), explained);
    const all = new Float64Array(base.length * placeOf.size);
    for (let row = 0, at = 0; row < base.length; row++)
      for (const place of places) all[row * placeOf.size + place] = values[at++];
    return { base, values: all };
  };
}
