import { normaliseRows } from '../../numerics/algebra/vectors';
import { decay } from '../../numerics/scalars/decay';
import type { DesignMatrix } from '../../wasm/matrix/design-matrix';
import { forEachBlock } from '../../wasm/matrix/row-source';
import { createScorePass } from '../../wasm/passes/linear-scores';
import { probabilityWork, UNVECTORISED } from '../cost';
import type { Scorer } from '../normal/scorer';
import { whitenedRows, type Space } from '../normal/space';
import type { Shape } from '../normal/state';

/** What adding a density takes, in multiplications. */
const DECAY = 10;

/** Of one row under one draw, in a kernel's multiplications. */
export function predictingWork({ groups, size }: Shape): number {
  return probabilityWork(size, groups) + size * (size + 1) + UNVECTORISED * (size + DECAY * groups);
}

/** Sums, over draws, each class's share times its density at each row of a block. */
class DensitySums {
  /** Rows by groups, in a unit of each row's own. */
  readonly sums: Float64Array;
  /** The logarithm of that unit: the row's largest term so far. */
  private readonly logUnits: Float64Array;

  constructor(rows: number, groups: number) {
    this.sums = new Float64Array(rows * groups);
    this.logUnits = new Float64Array(rows).fill(-Infinity);
  }

  /** `scores` are of `count` rows from `first` on, under the scorer's `densityWeights`. */
  add(scorer: Scorer, scores: Float64Array, first: number, count: number): void {
    const { sums, logUnits } = this;
    const { groups, size } = scorer;
    for (let row = first, from = 0; row < first + count; row++, from += groups + size) {
      const common = scorer.common(scores, from);
      for (let k = 0; k < groups; k++) {
        const log = common + scores[from + k];
        if (log > logUnits[row]) {
          const shrink = decay(log - logUnits[row]);
          for (let at = row * groups; at < (row + 1) * groups; at++) sums[at] *= shrink;
          logUnits[row] = log;
        }
        sums[row * groups + k] += decay(logUnits[row] - log);
      }
    }
  }
}

/** Bayes' rule on each class's share and its density averaged over the draws. */
export function classProbabilities(
  space: Space,
  scorers: Scorer[],
  matrix: DesignMatrix,
  poll: () => void,
): Float64Array {
  const { groups, size } = scorers[0];
  const weights = scorers.map((scorer) => scorer.densityWeights());
  const probabilities = new Float64Array(matrix.rows * groups);
  forEachBlock(whitenedRows(space, matrix), poll, (block, start) => {
    const densities = new DensitySums(block.rows, groups);
    const shape = { matrix: block, outcomes: groups + size, vectors: groups + size };
    let draw = 0;
    const pass = createScorePass(shape, poll, (scores, first, count) =>
      densities.add(scorers[draw], scores, first, count),
    );
    for (; draw < scorers.length; draw++) pass(weights[draw]);
    probabilities.set(densities.sums, start * groups);
  });
  normaliseRows(probabilities, groups);
  return probabilities;
}
