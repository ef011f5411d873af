import { range } from 'd3-array';
import type { TrainingData } from '../../models/model';
import { interactionsOf, type Block } from './blocks';
import { withColumns } from './columns';
import type { Estimator, Refit, Regression } from './refit';
import type { TestResult } from './wald';

/** How whole features are tested, or why they are not. */
export type TestKind =
  | 'likelihood-ratio'
  | 'penalized-likelihood-ratio'
  | 'wald'
  | 'cluster-wald'
  | 'survey-wald'
  | 'none-penalty'
  | 'none-bayesian'
  | 'none-not-at-optimum'
  | 'none-too-large';

/** The valid test that takes at most `budget` multiplications. A likelihood ratio takes a fit for each block. */
export function chooseTest(
  data: TrainingData,
  blocks: Block[],
  fitWork: number,
  estimator: Estimator,
  budget: number,
): TestKind {
  const fits = 1 + blocks.filter((block) => interactionsOf(block, blocks).length > 0).length;
  if (fits * fitWork > budget) return 'none-too-large';
  if (data.weights) return 'survey-wald';
  if (data.groups) return 'cluster-wald';
  if ((fits + blocks.length) * fitWork > budget) return 'wald';
  return estimator === 'firth' ? 'penalized-likelihood-ratio' : 'likelihood-ratio';
}

interface Testing {
  data: TrainingData;
  regression: Regression;
  estimator: Estimator;
  /** The fit to all the columns. */
  whole: Refit;
  kind: TestKind;
  /** The names of the terms that have no finite estimate, of which a Wald test says nothing. */
  unbounded: Set<string>;
}

/** Type II: a block is tested given all the others, except the interactions that contain it. */
export function testBlocks(
  { data, regression, estimator, whole, kind, unbounded }: Testing,
  blocks: Block[],
  poll: () => void,
): (TestResult | null)[] {
  const byRatio = kind === 'likelihood-ratio' || kind === 'penalized-likelihood-ratio';
  const test = (fit: Refit, columns: number[]): TestResult | null =>
    byRatio ? fit.likelihoodRatio(columns) : fit.wald(columns);
  return blocks.map((block) => {
    if (!byRatio && block.columns.some((column) => unbounded.has(data.terms[column].name))) return null;
    const above = interactionsOf(block, blocks).flatMap(({ columns }) => columns);
    if (above.length === 0) return test(whole, block.columns);
    const columns = range(data.terms.length).filter((column) => !above.includes(column));
    const own = block.columns.map((column) => columns.indexOf(column));
    return withColumns(data, { columns }, poll, (part) => test(regression.fit(part, estimator, poll), own));
  });
}
