import { formatCount, formatNumber, plural } from '../../core/format';
import type { Remedy, Warning } from '../../core/problem';
import { tidy } from '../../numerics/scalars/tidy';
import type { AscentRun } from './climb';
import type { AscentObjective } from './objective';
import { STANDARDISE, type AscentSettings } from './settings';

function smallerStepSize(ascent: AscentObjective): Remedy {
  const safe = ascent.safeStepSize();
  // Features of absurd size overflow the bound.
  if (!(safe > 0)) return STANDARDISE;
  const stepSize = tidy(safe, Math.floor);
  return { label: `Use ${formatNumber(stepSize, 1)}`, settings: { stepSize } };
}

/** The warning for a run whose objective fell or diverged; null for any other. */
export function overshootWarning(
  run: AscentRun,
  ascent: AscentObjective,
  { iterations }: AscentSettings,
): Warning | null {
  const { iterations: done, falls, lastFall } = run;
  if (falls === 0 && done === iterations) return null;
  const made = plural(done, 'iteration');
  const motion = falls > 1 && lastFall > 0.8 * done ? 'is oscillating' : 'overshot';
  const symptom =
    done < iterations
      ? `diverged, and was stopped after ${made}`
      : `${motion}, and got worse in ${formatCount(falls)} of ${made}`;
  return {
    code: 'step-too-large',
    message: `The step size is too large: the fit ${symptom}.`,
    remedy: smallerStepSize(ascent),
  };
}
