import { range } from 'd3-array';
import { Problem } from '../../core/problem';
import { rowLogLoss } from '../../metrics/ranking';
import { gather, positionsWhere } from '../../numerics/arrays/positions';
import { drawSeed } from '../../numerics/random/random';
import { weightsAt } from '../../numerics/statistics/weighted';
import { dealFolds } from '../../task/folds';
import { renumberGroups } from '../../task/groups';
import { samplePositions } from '../../task/sample';
import type { ProblemSize } from '../../task/size';
import { releaseMatrix, selectRows } from '../../wasm/matrix/design-matrix';
import { predictLinear, type LinearModel } from '../linear/linear-model';
import type { FitContext, Labels, TrainingData } from '../model';

/** Tuning looks at a sample beyond this, since it copies its rows and fits them many times. */
const MOST_ROWS = 50_000;
const MOST_CELLS = 10_000_000;
/** From so many rows three folds choose as well as five. */
const MANY_ROWS = 1_000;
/** A sample keeps this many rows of a rare class. */
const FEWEST_OF_CLASS = 50;

export interface InnerFold {
  training: TrainingData;
  /** The held-out rows' summed log-loss over the number of rows in all folds, so that the folds' sum is the mean. */
  loss: (model: LinearModel) => number;
  /** Gives up the fold's copies of the rows. */
  release: () => void;
}

/** How tuning divides a task of this size: into `folds`, each trained on `size`, with `bytes` of copied rows. */
export function innerPlan(whole: ProblemSize): { folds: number; size: ProblemSize; bytes: number } {
  const { rows, folds } = planFor(whole.rows, whole.terms);
  return {
    folds,
    size: { ...whole, rows: (rows * (folds - 1)) / folds },
    bytes: 8 * (folds + 1) * rows * whole.terms,
  };
}

function planFor(rows: number, terms: number): { rows: number; folds: number } {
  return { rows: Math.min(rows, MOST_ROWS, Math.ceil(MOST_CELLS / terms)), folds: rows < MANY_ROWS ? 5 : 3 };
}

/** Stratified folds of the training rows, with each group in one. They keep the outer fit's encoding. Only the first `most` are made. */
export function innerFolds(
  data: TrainingData,
  { random, poll }: FitContext,
  most: number = Infinity,
): InnerFold[] {
  const { matrix, classes, positive } = data;
  const plan = planFor(matrix.rows, matrix.columns);
  const seed = drawSeed(random);
  const { rows, labels } = samplePositions(data, plan.rows, FEWEST_OF_CLASS, seed);
  const groups = data.groups && renumberGroups(gather(data.groups, rows));
  const { folds, foldOf } = dealFolds(labels, groups, plan.folds, seed);
  if (folds < 2) {
    const message = `Tuning holds some training rows out, and there is only one ${groups ? 'group' : 'row'} to train on.`;
    throw new Problem('too-few-to-tune', message, { label: 'Do not tune', settings: { tune: false } });
  }
  const weights = data.weights && weightsAt(data.weights, rows);
  const made = Math.min(folds, most);
  const scoredRows = (rows.length * made) / folds;
  return range(made).map((fold) => {
    const kept = positionsWhere(rows.length, (at) => foldOf[at] !== fold);
    const learned = new Set(gather(labels, kept));
    // No setting can help a row whose class was never learned, and its loss would swamp the curve.
    const held = positionsWhere(rows.length, (at) => foldOf[at] === fold && learned.has(labels[at]));
    const [tested, truth] = [selectRows(matrix, gather(rows, held), poll), gather(labels, held)];
    const trained = selectRows(matrix, gather(rows, kept), poll);
    return {
      training: {
        ...data,
        matrix: trained,
        labels: gather(labels, kept),
        groups: groups && gather(groups, kept),
        weights: weights && weightsAt(weights, kept),
      },
      loss(model) {
        const scored = {
          classes,
          positive,
          truth,
          groups: null,
          probabilities: predictLinear(model, tested, poll),
        };
        return (
          truth.reduce((sum, _, row) => sum + (weights?.[held[row]] ?? 1) * rowLogLoss(scored, row), 0) /
          scoredRows
        );
      },
      release: () => [tested, trained].forEach(releaseMatrix),
    };
  });
}

export function canHoldOut({ labels, groups }: Labels): boolean {
  return groups ? groups.some((group) => group !== groups[0]) : labels.length > 1;
}
