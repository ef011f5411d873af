import { cumsum } from 'd3-array';
import { designMatrix, type Encoding } from '../../preprocess/design/encoding';
import type { Rows } from '../../preprocess/rows';
import { releaseMatrix } from '../../wasm/matrix/design-matrix';
import type { ScoreExplainer } from '../contributions';
import { centredParts } from '../linear/contributions';
import type { LinearModel } from '../linear/linear-model';
import { termSplitter } from '../linear/term-parts';
import { stepsOf, writeSteps, type Basis } from './basis';
export function additiveContributions(
  { knots, means, model }: Basis & { model: LinearModel },
  encoding: Encoding,
  reference: Rows,
  poll: () => void,
): ScoreExplainer {
  const [features, width] = [encoding.codings.length, means.length + 1];
  const vectors = model.weights.length / width;
  const ends = cumsum(knots, stepsOf);
  const split = termSplitter(encoding, reference, poll);
  const partsOf = (rows: Rows): Float64Array => {
    const { matrix } = designMatrix.apply(encoding, rows, poll);
    const parts = new Float64Array(matrix.rows * vectors * features);
    for (const { column, source, share, cells } of split(rows, matrix)) {
      const steps = new Float64Array(stepsOf(knots[column]));
      const first = ends[column] - steps.length;
      for (let row = 0; row < cells.length; row++) {
        writeSteps(knots[column], cells[row], steps, 0);
        for (let vector = 0; vector < vectors; vector++) {
          let score = 0;
          for (let step = 0; step < steps.length; step++)
            score += (steps[step] - means[first + step]) * model.weights[vector * width + 1 + first + step];
          parts[(row * vectors + vector) * features + source] += share * score;
        }
      }
    }
    releaseMatrix(matrix);
    return parts;
  };
  return centredParts(model, vectors, partsOf, reference);
}
