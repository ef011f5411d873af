import { range } from 'd3-array';
import { call, exact, minus, over, plus, safeExp, sigmoid, times } from '../../expression/stages/build';
import type { Exact } from '../../expression/stages/operations';
import type { Stages } from '../../expression/stages/stages';
import type { Encoding } from '../../preprocess/design/encoding';
import { designExpressions, scoreExpression } from '../../preprocess/design/expressions';
import type { LinearModel } from './linear-model';

/** A lone score is the log-odds of the first outcome against a second. */
export function softmaxExpressions(given: Exact[], stages: Stages): Exact[] {
  const scores = given.map((score, k) => stages.add(given.length > 1 ? `score ${k + 1}` : 'log-odds', score));
  if (scores.length === 1) return [sigmoid(scores[0]), sigmoid(times(-1, scores[0]))];
  const top = stages.add('highest score', call('max', ...scores));
  const odds = scores.map((score, k) => stages.add(`odds ${k + 1}`, safeExp(minus(score, top))));
  const total = stages.add('total of the odds', plus(...odds));
  return odds.map((own) => over(own, total));
}

/** A class that is no outcome has probability 0. */
export function byClass(
  { classCount, outcomeClasses }: Omit<LinearModel, 'weights'>,
  ofOutcomes: Exact[],
): Exact[] {
  if (outcomeClasses.length === 1)
    return range(classCount).map((k) => exact(Number(k === outcomeClasses[0])));
  return range(classCount).map((k) => ofOutcomes[outcomeClasses.indexOf(k)] ?? exact(0));
}

export function weightVectors(weights: Float64Array, slopes: number): Float64Array[] {
  return range(0, weights.length, 1 + slopes).map((start) => weights.subarray(start, start + 1 + slopes));
}

export function linearExpressions(
  model: LinearModel,
  encoding: Encoding,
  features: Exact[],
  stages: Stages,
): Exact[] {
  const terms = designExpressions(encoding, features, stages);
  const scores = weightVectors(model.weights, terms.length).map((own) =>
    scoreExpression(own[0], own.subarray(1), terms),
  );
  return byClass(model, softmaxExpressions(scores, stages));
}
