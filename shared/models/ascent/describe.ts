import type { Warning } from '../../core/problem';
import { positionAt } from '../../numerics/optimize/line-search';
import { createLikelihood } from '../../wasm/passes/likelihood';
import { fileCoefficients } from '../linear/coefficients';
import { isBinary, weightNames, type OutcomeRows } from '../linear/linear-model';
import { findOptimum } from '../linear/optimum';
import { penalize } from '../linear/penalized';
import { findSeparation } from '../linear/separation';
import { separationWarning } from '../linear/separation-warning';
import type { Description, FitContext, TrainingData } from '../model';
import type { History } from '../parts';
import type { AscentParameters } from './parameters';
import type { AscentSettings } from './settings';
import { shortfallWarning } from './shortfall';

/** With separable classes, a run is called too short only below this share of the possible gain in log-likelihood. */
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

  // A run gets one warning at most, and `fit` has already warned of an overshoot.
  const ending = (): Warning | null => {
    if (overshot) return null;
    const top = unpenalizedTop ?? findOptimum(problem).position;
    const reached = positionAt(problem.objective, model.weights).value;
    if (!separation)
      return shortfallWarning({ reached, optimum: top.value, aim: top.value }, data, settings, poll);
    // Separable classes have no maximum, but a run that ends far below the supremum is still too short.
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
      ...(path && { history: { ...path.trace, names, standardized: settings.standardize } }),
      coefficients: {
        ...fileCoefficients(model, data),
        finite: !separation,
        intervals: separation ? 'none-separation' : 'none-gradient-ascent',
      },
    },
    warnings: [ending()].filter((warning) => warning !== null),
  };
}
