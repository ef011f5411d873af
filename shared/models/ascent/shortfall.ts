import { formatCount, formatList, formatNumber, plural } from '../../core/format';
import type { Remedy, Warning } from '../../core/problem';
import { tidy } from '../../numerics/scalars/tidy';
import { SECONDS_A_MULTIPLICATION } from '../cost';
import { findOptimum } from '../linear/optimum';
import { L2_SETTING, penalize } from '../linear/penalized';
import { workFor } from '../linear/work';
import type { TrainingData } from '../model';
import { AscentObjective } from './objective';
import { MOST_ITERATIONS, SLIDER_ITERATIONS, type AscentSettings } from './settings';

/** Up to here, more iterations are offered at the analyst's own step size. */
const SHORT_RUN = 10_000;
/** No longer run is offered, which also keeps the forecast for a large table to seconds. */
const LONGEST_RUN_SECONDS = 600;

/** The lowest objective that counts as converged: within 1% of the optimum, and 0.0005 a row. */
function closeEnough(optimum: number, rows: number): number {
  return optimum - Math.max(1e-6, Math.min(-0.01 * optimum, 0.0005 * rows));
}

/**
 * Iterations enough to reach `goal` at a safe step size; Infinity past `most`. Nesterov's accelerated ascent
 * goes as far in m iterations as the plain one does in m²/8 to m²/2, so it finds that out at little cost.
 */
function forecastIterations(ascent: AscentObjective, stepSize: number, goal: number, most: number): number {
  const rate = stepSize / ascent.rows.matrix.rows;
  const reached = new Float64Array(ascent.size);
  const ahead = new Float64Array(ascent.size);
  for (let m = 0; (m + 3) ** 2 / 2 <= most; m++) {
    ascent.moveTo(ahead);
    if (ascent.objective >= goal) return (m + 3) ** 2 / 2;
    for (let i = 0; i < ahead.length; i++) {
      const next = ahead[i] + rate * ascent.gradient[i];
      ahead[i] = next + (m / (m + 3)) * (next - reached[i]);
      reached[i] = next;
    }
  }
  return Infinity;
}

function longestRun({ rows: { matrix, vectors } }: AscentObjective, { standardize }: AscentSettings): number {
  const seconds = SECONDS_A_MULTIPLICATION * workFor(matrix.rows, matrix.columns, vectors).pass;
  const bearable = Math.max(SHORT_RUN, LONGEST_RUN_SECONDS / seconds);
  return Math.min(bearable, standardize ? MOST_ITERATIONS : SLIDER_ITERATIONS);
}

/** `settings` with a step size and iterations that converge; null where that would take too long. */
function convergingRun(
  ascent: AscentObjective,
  settings: AscentSettings,
  optimum: number,
): AscentSettings | null {
  const bound = ascent.safeStepSize();
  if (!(bound > 0)) return null;
  const safe = tidy(bound, Math.floor);
  const most = longestRun(ascent, settings);
  const atSafeSize = forecastIterations(ascent, safe, closeEnough(optimum, ascent.rows.matrix.rows), most);
  if (atSafeSize === Infinity) return null;
  const atOwnSize = (atSafeSize * safe) / settings.stepSize;
  const keepsSize = settings.stepSize <= 2 * safe && (atOwnSize <= SHORT_RUN || settings.stepSize >= safe);
  const iterations = Math.max(settings.iterations, tidy(keepsSize ? atOwnSize : atSafeSize, Math.ceil));
  return { ...settings, stepSize: keepsSize ? settings.stepSize : safe, iterations };
}

function remedyFor(from: AscentSettings, to: AscentSettings): Remedy {
  const phrases = {
    standardize: 'standardised features',
    l2: `a penalty of ${formatNumber(to.l2, 1)}`,
    stepSize: `step size ${formatNumber(to.stepSize, 1)}`,
    iterations: `${formatCount(to.iterations)} iterations`,
  };
  const changed = (Object.keys(phrases) as (keyof AscentSettings)[]).filter((key) => to[key] !== from[key]);
  return {
    label: `Use ${formatList(changed.map((key) => phrases[key]))}`,
    settings: Object.fromEntries(changed.map((key) => [key, to[key]])),
  };
}

/** Tries the least change first: a longer run, then standardising, then ever stronger penalties. */
function findRemedy(
  data: TrainingData,
  settings: AscentSettings,
  optimum: number,
  poll: () => void,
): Remedy | undefined {
  let trial = settings;
  let top = optimum;
  for (;;) {
    const run = convergingRun(new AscentObjective(data, trial, poll), trial, top);
    if (run) return remedyFor(settings, run);
    trial = trial.standardize
      ? { ...trial, l2: tidy(Math.max(1, 10 * trial.l2), Math.floor) }
      : { ...trial, standardize: true };
    if (trial.l2 > L2_SETTING.max) return undefined;
    if (trial.l2 > 0) top = findOptimum(penalize(data, trial, poll)).position.value;
  }
}

/** The warning for a run whose objective ended well below `aim`; null for any other. */
export function shortfallWarning(
  { reached, optimum, aim }: { reached: number; optimum: number; aim: number },
  data: TrainingData,
  settings: AscentSettings,
  poll: () => void,
): Warning | null {
  if (reached >= closeEnough(aim, data.matrix.rows)) return null;
  const measure = settings.l2 > 0 ? 'penalised log-likelihood' : 'log-likelihood';
  return {
    code: 'not-converged',
    message: `The fit is still climbing: after ${plural(settings.iterations, 'iteration')} its ${measure} is ${formatNumber(optimum - reached)} short of the best possible.`,
    remedy: findRemedy(data, settings, aim, poll),
  };
}
