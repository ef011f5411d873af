import { gather } from '../numerics/arrays/positions';
import { weightsAt } from '../numerics/statistics/weighted';

/** A model's probabilities for the rows that it is scored on. */
export interface Scored {
  classes: string[];
  /** Of two classes, the index of the positive one. */
  positive: number;
  /** Each row's true class. */
  truth: Int32Array;
  /** Row after row, with one for each class. */
  probabilities: Float64Array;
  /** With a group column, each row's group. Numbers are those of the dataset, so a split's have gaps. */
  groups: Int32Array | null;
  /** Under cross-validation, the fold whose fit scored each row. */
  foldOf?: Int32Array;
  /** Survey weights, with a mean of 1. Counts need none, since their rows are repeated. */
  weights?: Float64Array;
}

/** Each row's probability of class `k`. */
export function chancesOf({ classes, truth, probabilities }: Scored, k: number): Float64Array {
  return new Float64Array(truth.length).map((_, row) => probabilities[row * classes.length + k]);
}

/** Some of the rows, whose weights again have a mean of 1. */
export function scoredAt(scored: Scored, positions: Int32Array): Scored {
  const { classes, positive, truth, probabilities, groups, foldOf, weights } = scored;
  const width = classes.length;
  return {
    classes,
    positive,
    truth: gather(truth, positions),
    probabilities: new Float64Array(positions.length * width).map(
      (_, at) => probabilities[positions[Math.floor(at / width)] * width + (at % width)],
    ),
    groups: groups && gather(groups, positions),
    ...(foldOf && { foldOf: gather(foldOf, positions) }),
    ...(weights && { weights: weightsAt(weights, positions) }),
  };
}

/** Of two classes only the positive one, since the other mirrors it. */
export function classesToJudge({ classes, positive }: Pick<Scored, 'classes' | 'positive'>): number[] {
  return classes.length === 2 ? [positive] : [...classes.keys()];
}
