import type { TrainingData } from '../../models/model';
import type { Coefficients } from '../../models/parts';
import type { Information } from './inflation';
import type { TestResult } from './wald';

/** A regression on some of a model's terms, without a ridge or a prior. */
export interface Refit {
  /** In the file's units, with the intervals that the model itself would give. */
  coefficients(): Coefficients;
  /** Null where there is more than one slope to a term. */
  information(): Information | null;
  /** Of the hypothesis that these columns have no slopes. Only for rows that are independent and weigh the same. */
  likelihoodRatio(columns: number[]): TestResult;
  /** Of the same, allowing for groups and survey weights. Null where too few groups inform the slopes. */
  wald(columns: number[]): TestResult | null;
}

/** `automatic` is maximum likelihood, unless the rows are separable. */
export type Estimator = 'maximum-likelihood' | 'firth' | 'automatic';

export interface Regression {
  fit(data: TrainingData, estimator: Estimator, poll: () => void): Refit;
  /** About the multiplications that `fit` takes on so many columns. */
  work(data: TrainingData, columns: number, estimator: Estimator): number;
}
