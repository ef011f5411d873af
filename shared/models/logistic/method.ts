import { sentences } from '../../core/format';
import type { LogisticModel } from './estimator';
import { LASSO_METHOD } from './lasso';

const ESTIMATORS = {
  'maximum-likelihood': 'by maximum likelihood',
  firth: 'by Firth’s penalised likelihood, because some rows were separable',
  tuned:
    'with a ridge penalty that was chosen by cross-validation, because there were many terms for the rows',
};

/** What the final fit was, for the report's methods. */
export function describeMethod({ estimator, ridges, outcomeClasses }: LogisticModel): string {
  if (estimator === 'lasso') return LASSO_METHOD;
  const name = outcomeClasses.length > 2 ? 'Multinomial logistic regression' : 'Logistic regression';
  return sentences(
    estimator
      ? `${name}, fitted ${ESTIMATORS[estimator]}. Each fold chose its estimator by the same rule, from its own training rows.`
      : `${name} that maximises the log-likelihood less the penalty times half the squared slopes.`,
    ridges &&
      'The levels of a category that has many have a ridge penalty of their own, estimated by Schall’s method.',
  );
}
