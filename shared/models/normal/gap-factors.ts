import { range, sum } from 'd3-array';
import { evenlySpread, gather, positionsWhere } from '../../numerics/arrays/positions';
import type { Design } from '../../preprocess/design/encoding';
import type { Settings } from '../../core/work/settings';
import { cellIndex, releaseMatrix, selectRows, type DesignMatrix } from '../../wasm/matrix/design-matrix';
import type { ModelKind, TrainingData } from '../model';

/** What each class's probability is multiplied by, in rows without and with the gaps that a column marks. */
interface GapFactor {
  column: number;
  factors: number[][];
}

interface WithGaps {
  gapFactors?: GapFactor[];
}

const MOST_ROWS = 10_000;
const ROUNDS = 20;
/** Added to a class's observed and expected rows alike, which draws a factor towards 1. */
const PRIOR_ROWS = 1;
/** For each degree of freedom, the chi-squared that a gap must reach to be given factors. */
const TELLING = 4;

/** The rows without the gap, and those with it. The column is centred, so its sign tells. */
function sidesOf({ rows, columns, values }: DesignMatrix, column: number): Int32Array[] {
  const hasGap = (row: number): boolean => values[cellIndex(columns, row, column)] > 0;
  return [false, true].map((side) => positionsWhere(rows, (row) => hasGap(row) === side));
}

function reweigh(probabilities: Float64Array, rows: Int32Array, factors: number[]): void {
  const classes = factors.length;
  for (const row of rows) {
    let total = 0;
    for (let k = 0; k < classes; k++) total += probabilities[row * classes + k] *= factors[k];
    for (let k = 0; k < classes; k++) probabilities[row * classes + k] /= total;
  }
}

/** Each class's rows among these, as observed and as the probabilities expect, with the variance of that. */
function tally(probabilities: Float64Array, labels: Int32Array, rows: Int32Array) {
  const classes = probabilities.length / labels.length;
  return range(classes).map((k) => {
    let [observed, expected, variance] = [0, 0, 0];
    for (const row of rows) {
      const probability = probabilities[row * classes + k];
      observed += Number(labels[row] === k);
      expected += probability;
      variance += probability * (1 - probability);
    }
    return { observed, expected, variance };
  });
}

/**
 * Iterative scaling, until each class is expected as often as it is seen on both sides of each gap. It starts from
 * the model's own probabilities, so what the values or another gap already tell is not counted twice.
 */
function learnFactors(
  columns: number[],
  { matrix, labels, classes }: TrainingData,
  probabilities: Float64Array,
  poll: () => void,
): GapFactor[] {
  const learned = new Map<number, number[][]>();
  const isTelling = (rows: Int32Array): boolean =>
    sum(
      tally(probabilities, labels, rows),
      ({ observed, expected, variance }) => (observed - expected) ** 2 / (variance + PRIOR_ROWS),
    ) >
    TELLING * classes.length;
  let candidates = columns.map((column) => ({ column, sides: sidesOf(matrix, column) }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { column, sides } of candidates) {
      poll();
      if (round === 0 && !sides.some(isTelling)) continue;
      const factors = learned.get(column) ?? sides.map(() => classes.map(() => 1));
      learned.set(column, factors);
      sides.forEach((rows, side) => {
        const steps = tally(probabilities, labels, rows).map(
          ({ observed, expected }, k) => (observed + PRIOR_ROWS) / (expected + PRIOR_ROWS * factors[side][k]),
        );
        reweigh(probabilities, rows, steps);
        factors[side] = factors[side].map((factor, k) => factor * steps[k]);
      });
    }
    candidates = candidates.filter(({ column }) => learned.has(column));
  }
  return Array.from(learned, ([column, factors]) => ({ column, factors }));
}

function withFactors({ gapFactors = [] }: WithGaps, { matrix }: Design, found: Float64Array): Float64Array {
  for (const { column, factors } of gapFactors)
    sidesOf(matrix, column).forEach((rows, side) => reweigh(found, rows, factors[side]));
  return found;
}

/** Lets a model of the numbers alone use their gaps too, as factors on its probabilities. Its sampler is untouched. */
export function withGapFactors<S extends Settings, P extends object>(
  kind: ModelKind<S, P>,
): ModelKind<S, P & WithGaps> {
  const predictDraw = kind.predictDraw?.bind(kind);
  return {
    ...kind,
    async fit(data, settings, context) {
      const { poll } = context;
      const fit = await kind.fit(data, settings, context);
      const columns = data.terms.flatMap(({ gapsOf }, column) => (gapsOf ? column : []));
      if (columns.length === 0) return fit;
      const rows = Int32Array.from(evenlySpread(data.matrix.rows, MOST_ROWS));
      const sample = {
        ...data,
        matrix: selectRows(data.matrix, rows, poll),
        labels: gather(data.labels, rows),
      };
      const gapFactors = learnFactors(columns, sample, kind.predict(fit.parameters, sample, poll), poll);
      releaseMatrix(sample.matrix);
      return { ...fit, parameters: { ...fit.parameters, gapFactors } };
    },
    predict: (fit, input, poll) => withFactors(fit, input, kind.predict(fit, input, poll)),
    predictDraw:
      predictDraw &&
      ((fit, position, input, poll) => withFactors(fit, input, predictDraw(fit, position, input, poll))),
  };
}
