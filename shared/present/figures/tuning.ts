import { formatNumber } from '../../core/format';
import type { Tuning } from '../../models/parts';
import type { Figure, Series } from './figure';

const AXIS_TITLES: Record<Tuning['setting'], string> = {
  l2: 'Penalty (L2)',
  iterations: 'Iterations',
  leaf: 'Smallest leaf',
};

/** Held-out log-loss against a setting on a logarithmic axis, with the choice marked. */
export function tuningFigure({ chosen, loss, folds, setting, curves }: Tuning): Figure {
  return {
    title: 'Tuning',
    caption: `Log-loss ${folds > 0 ? `in ${folds} folds of the training rows` : 'on the training rows that each tree left out'}; lower is better. The model’s own scores come from rows that had no say in this choice, unless they are training scores.`,
    x: { title: AXIS_TITLES[setting], log: true },
    y: { title: 'Log-loss' },
    series: [
      ...curves.map(({ stepSize, values, losses }, series): Series => ({
        name: stepSize === null ? 'Log-loss' : `Step size ${formatNumber(stepSize, 1)}`,
        kind: 'joined-points',
        ink: stepSize === null ? 'muted' : { series },
        x: values,
        y: losses,
      })),
      { name: 'Chosen', kind: 'points', ink: 'accent', x: [chosen[setting]], y: [loss], large: true },
    ],
  };
}
