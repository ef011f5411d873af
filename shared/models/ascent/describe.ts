import { createLikelihood } from '../../wasm/passes/likelihood';
import { positionAt } from '../../numerics/optimize/line-search';
import type { Warning } from '../../core/problem';
import { fileCoefficients } from '../linear/coefficients';
import { isBinary, weightNames, type OutcomeRows } from '../linear/linear-model';
import { findOptimum } from '../linear/optimum';
import { penalize } from '../linear/penalized';
import { findSeparation } from '../linear/separation';
import { SEPARATION_CAPTION, separationWarning } from '../linear/separation-warning';
import type { Description, FitContext, TrainingData } from '../model';
import type { History } from '../parts';
import type { AscentParameters } from './parameters';
import type { AscentSettings } from './settings';
import { shortfallWarning } from './shortfall';

const CAPTION =
  'The weights after the last iteration. For intervals, use logistic regression run to convergence.';

/** The share of the possible climb after which separation, and not a short run, is the thing to say. */
const SEPARABLE_CLIMB = 0.75;

function historyNames(rows: OutcomeRows, { classes, terms }: TrainingData): History['names'] {
  const owners = isBinary(rows) ? [null] : rows.outcomeClasses.map((index) => classes[index]);
  return owners.flatMap((owner) => weightNames(terms).map((term) => ({ class: owner, term })));
}

export function describeAscent(
  { model, overshot, path }: AscentParameters,
  data: TrainingData,
  settings: AscentSettings,
  { poll }: FitContext,
): Description {
  const problem = penalize(data, settings, poll);
  const unpenalizedTop = settings.l2 === 0 ? findOptimum(problem).position : null;
  const separation = unpenalizedTop && findSeparation(problem, unpenalizedTop);

  // A climb has one ending, and `fit` has named an overshoot.
  const ending = (): Warning | null => {
    if (overshot) return null;
    const top = unpenalizedTop ?? findOptimum(problem).position;
    const reached = positionAt(problem.objective, model.weights).value;
    if (!separation)
      return shortfallWarning({ reached, optimum: top.value, aim: top.value }, data, settings, poll);
    // Separable classes have no top to reach, but a run that is nowhere near it is too short all the same.
    const start = positionAt(problem.objective, new Float64Array(model.weights.length)).value;
    const aim = start + SEPARABLE_CLIMB * (top.value - start);
    return (
      shortfallWarning({ reached, optimum: top.value, aim }, data, settings, poll) ??
      separationWarning(separation, data)
    );
  };
  const names = historyNames(problem.rows, data);
  return {
    parts: {
      logLikelihood: positionAt(createLikelihood(problem.rows, poll), model.weights).value,
      ...(path && { history: { ...path.trail, names, standardized: settings.standardize } }),
      coefficients: {
        ...fileCoefficients(model, data),
        finite: !separation,
        caption: separation ? SEPARATION_CAPTION : CAPTION,
      },
    },
    warnings: [ending()].filter((warning) => warning !== null),
  };
}
