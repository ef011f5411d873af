import { range } from 'd3-array';
import { plus } from '../../expression/stages/build';
import type { Exact } from '../../expression/stages/operations';
import type { Stages } from '../../expression/stages/stages';
import type { Binning } from '../../preprocess/bins/binning';
import { binExpressions } from '../../preprocess/bins/expressions';
import { leafExpression } from '../forest/expressions';
import { softmaxExpressions } from '../linear/expressions';
import type { Ensemble } from './ensemble';

export function ensembleExpressions(
  ensemble: Ensemble,
  binning: Binning,
  features: Exact[],
  stages: Stages,
): Exact[] {
  const { start, roots, values } = ensemble;
  const tests = binExpressions(binning, features, stages);
  const scores = start.map((first, k) =>
    plus(
      first,
      ...range(k, roots.length, start.length).map((tree) =>
        leafExpression(ensemble, roots[tree], tests, (leaf) => values[leaf]),
      ),
    ),
  );
  const probabilities = softmaxExpressions(scores, stages);
  // A lone score is the log-odds of the second class.
  return start.length === 1 ? probabilities.reverse() : probabilities;
}
