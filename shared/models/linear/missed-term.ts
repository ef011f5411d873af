/**
 * Looks for the curve or the interaction that a linear model misses most.
 *
 * Among the rows of any two classes a softmax is a plain logistic regression, so each pair of the commonest classes is
 * fitted anew, without a penalty to speak of. Its residuals pick a few candidates, and each of those gets a
 * likelihood-ratio test. The level is shared among all that could have been picked (Bonferroni).
 */

import { bisectRight, cross, greatest, group, range, sort, sum } from 'd3-array';
import { quote } from '../../core/format';
import type { Warning } from '../../core/problem';
import { DEFAULT_DF, featuresOfTerm, type ModelTerm } from '../../core/work/term';
import { leastGap } from '../../metrics/least-gap';
import { dot } from '../../numerics/algebra/vectors';
import { evenlySpread, positionsWhere } from '../../numerics/arrays/positions';
import { evaluateCubic, naturalSplineBasis, quantileKnots } from '../../numerics/splines/natural-spline';
import { chiSquareTail } from '../../numerics/statistics/chi-square';
import type { Term } from '../../preprocess/design/term';
import { countCodes } from '../../table/classes';
import {
  cellIndex,
  createMatrix,
  releaseMatrix,
  writeColumn,
  type DesignMatrix,
} from '../../wasm/matrix/design-matrix';
import type { TrainingData } from '../model';
import { linearModel, predictLinear, UNNAMED_TERM } from './linear-model';
import { findOptimum } from './optimum';
import { penalize } from './penalized';

const MOST_ROWS = 5_000;
const MOST_TERMS = 60;
const MOST_CLASSES = 3;
/** With fewer rows of the rarer class for each weight, the likelihood ratio is not near enough to chi-square. */
const EVENTS_A_WEIGHT = 5;
const TESTED = 2;
/** Stricter than usual, since nobody asked for the test, and a likelihood ratio runs high in a small table. */
const ALPHA = 0.01;
const SLIGHT_PENALTY = 0.01;
const SCREENING_BINS = 6;

/** The rows of two classes: the design matrix column by column, and 1 for each row of the second class. */
interface Sample {
  columns: Float64Array[];
  labels: Int32Array;
}

interface Candidate {
  term: ModelTerm;
  /** Roughly a chi-square less its degrees of freedom. */
  screening: number;
  columns: () => Float64Array[];
}

function columnAt({ values, columns }: DesignMatrix, column: number, rows: number[]): Float64Array {
  const cells = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) cells[at] = values[cellIndex(columns, rows[at], column)];
  return cells;
}

/** A group's rows are not independent, so only its first counts. */
function sampleOf({ matrix, labels, groups }: TrainingData, pair: number[]): Sample {
  const seen = new Set<number>();
  const isFirst = (row: number): boolean =>
    !groups || (!seen.has(groups[row]) && Boolean(seen.add(groups[row])));
  const eligible = positionsWhere(labels.length, (row) => pair.includes(labels[row]) && isFirst(row));
  const rows = evenlySpread(eligible.length, MOST_ROWS).map((at) => eligible[at]);
  return {
    columns: range(matrix.columns).map((j) => columnAt(matrix, j, rows)),
    labels: Int32Array.from(rows, (row) => pair.indexOf(labels[row])),
  };
}

function fitSample(
  { columns, labels }: Sample,
  poll: () => void,
): { logLikelihood: number; chances: Float64Array } {
  const matrix = createMatrix(labels.length, columns.length);
  columns.forEach((values, j) => writeColumn(matrix, j, values));
  const terms = columns.map(() => UNNAMED_TERM);
  const data = { matrix, terms, numbersSetAside: [], labels, groups: null, classes: ['0', '1'], positive: 1 };
  const problem = penalize(data, { l2: SLIGHT_PENALTY, standardize: true }, poll);
  const { point, value } = findOptimum(problem).position;
  const both = predictLinear(linearModel(data, problem.rows, point), matrix, poll);
  releaseMatrix(matrix);
  return {
    logLikelihood: value,
    chances: new Float64Array(labels.length).map((_, row) => both[2 * row + 1]),
  };
}

/** Each row's class less its probability, and the variance of that. */
type Residuals = Record<'residuals' | 'variances', Float64Array>;

function curveCandidate(
  feature: string,
  values: Float64Array,
  { residuals, variances }: Residuals,
): Candidate[] {
  const sorted = values.toSorted();
  const knots = quantileKnots(sorted, DEFAULT_DF);
  if (knots.length < 3) return [];
  const edges = quantileKnots(sorted, SCREENING_BINS);
  const [sums, spreads] = [new Float64Array(edges.length + 1), new Float64Array(edges.length + 1).fill(1)];
  for (let row = 0; row < values.length; row++) {
    const bin = bisectRight(edges, values[row]);
    sums[bin] += residuals[row];
    spreads[bin] += variances[row];
  }
  return [
    {
      term: { kind: 'spline', feature, df: DEFAULT_DF },
      screening: sum(sums, (total, bin) => total ** 2 / spreads[bin]) - (edges.length - 2),
      // The straight line is in the model already, and stands for the first function.
      columns: () =>
        naturalSplineBasis(knots)
          .slice(1)
          .map((spline) => values.map((value) => evaluateCubic(spline, value))),
    },
  ];
}

/** The score statistic of a product, as if the model's other terms were known. */
function productStatistic(
  a: Float64Array,
  b: Float64Array,
  residuals: Float64Array,
  variances: Float64Array,
): number {
  let score = 0;
  let spread = 1;
  for (let row = 0; row < a.length; row++) {
    const product = a[row] * b[row];
    score += product * residuals[row];
    spread += product * product * variances[row];
  }
  return score ** 2 / spread;
}

function interactionCandidate(
  features: [string, string],
  sides: Float64Array[][],
  { residuals, variances }: Residuals,
): Candidate {
  const pairs = cross(sides[0], sides[1]);
  const screening = sum(pairs, ([a, b]) => productStatistic(a, b, residuals, variances) - 1);
  return {
    term: { kind: 'interaction', features },
    screening,
    columns: () => pairs.map(([a, b]) => a.map((value, row) => value * b[row])),
  };
}

/** Curves, and interactions, that the model does not have yet. */
function candidatesOf(terms: Term[], { columns, labels }: Sample, chances: Float64Array): Candidate[][] {
  const found = {
    residuals: chances.map((chance, row) => labels[row] - chance),
    variances: chances.map((chance) => chance * (1 - chance)),
  };
  const isMain = (j: number): boolean => !terms[j].gapsOf && (terms[j].factors?.length ?? 1) === 1;
  const effects = [...group(range(terms.length).filter(isMain), (j) => terms[j].feature)];
  const interact = (pair: string[]): boolean =>
    terms.some(({ factors }) => pair.every((name) => factors?.some(({ feature }) => feature === name)));
  // About the means that the variances weigh, a product is nearly unrelated to its factors.
  const total = sum(found.variances);
  const centred = columns.map((values) => {
    const center = dot(values, found.variances) / total;
    return values.map((value) => value - center);
  });
  return [
    effects.flatMap(([feature, [j]]) =>
      terms[j].kind === 'number' && !terms[j].factors ? curveCandidate(feature, columns[j], found) : [],
    ),
    effects.flatMap(([second, own], at) =>
      effects
        .slice(0, at)
        .filter(([first]) => !interact([first, second]))
        .map(([first, theirs]) =>
          interactionCandidate(
            [first, second],
            [theirs, own].map((side) => side.map((j) => centred[j])),
            found,
          ),
        ),
    ),
  ];
}

/** The candidates that pass, each with what it gains in Akaike's criterion. */
function missedIn(
  terms: Term[],
  sample: Sample,
  alpha: number,
  poll: () => void,
): { term: ModelTerm; gain: number }[] {
  const counts = countCodes(sample.labels, 2);
  const affordable = Math.min(...counts) / EVENTS_A_WEIGHT - terms.length;
  if (affordable < 1) return [];
  const base = fitSample(sample, poll);
  const guess = sum(counts, (count) => count * Math.log(count / sample.labels.length));
  const least = leastGap(-base.logLikelihood, -guess);
  const kinds = candidatesOf(terms, sample, base.chances);
  const tested = kinds.flatMap((all) => sort(all, ({ screening }) => -screening).slice(0, TESTED));
  return tested.flatMap(({ term, screening, columns }) => {
    // The screening understates a likelihood ratio, but not by so much.
    const added = screening > least / 2 ? columns() : [];
    if (added.length === 0 || added.length > affordable) return [];
    const rise =
      fitSample({ ...sample, columns: [...sample.columns, ...added] }, poll).logLikelihood -
      base.logLikelihood;
    const gain = rise - added.length;
    return gain > least && chiSquareTail(2 * rise, added.length) < alpha / kinds.flat().length
      ? { term, gain }
      : [];
  });
}

/** At most one note, whose remedy adds the term. */
export function missedTerm(data: TrainingData, poll: () => void): Warning[] {
  if (data.terms.length > MOST_TERMS) return [];
  const counts = countCodes(data.labels, data.classes.length);
  const commonest = sort(counts.keys(), (k) => -counts[k]).slice(0, MOST_CLASSES);
  const pairs = commonest.flatMap((second, at) => commonest.slice(0, at).map((first) => [first, second]));
  const missed = pairs.flatMap((pair) =>
    missedIn(data.terms, sampleOf(data, pair), ALPHA / pairs.length, poll),
  );
  const term = greatest(missed, ({ gain }) => gain)?.term;
  if (!term) return [];
  const [first, second] = featuresOfTerm(term).map(quote);
  const [message, label] =
    term.kind === 'interaction'
      ? [
          `An interaction may improve this model: how ${first} goes with the class depends on ${second}.`,
          'Add the interaction',
        ]
      : [`A curve may improve this model: the trend in ${first} bends.`, 'Add a curve'];
  return [{ code: 'missed-term', message, remedy: { label, term }, note: true }];
}
