import type { Figure, Series } from '../../present/figures/figure';

/** Held-out log-loss against a setting on a logarithmic axis, with the choice marked. */
export function tuningFigure(
  setting: string,
  folds: number,
  curves: Series[],
  choice: { x: number; y: number },
): Figure {
  return {
    title: 'Tuning',
    caption: `Log-loss in ${folds} folds of the training rows; lower is better. The model’s own scores come from rows that had no say in this choice, unless they are training scores.`,
    x: { title: setting, log: true },
    y: { title: 'Log-loss' },
    series: [
      ...curves,
      { name: 'Chosen', kind: 'points', ink: 'accent', x: [choice.x], y: [choice.y], large: true },
    ],
  };
}
