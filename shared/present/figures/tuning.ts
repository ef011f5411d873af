import { sentences } from '../../core/format';
import type { Tuning } from '../../models/parts';
import type { Figure, Series } from './figure';

const AXIS_TITLES: Record<Tuning['setting'], string> = {
  l2: 'Penalty',
  iterations: 'Iterations',
  leaf: 'Smallest leaf',
  leaves: 'Leaves',
};

function describeRows(folds: number): string {
  if (folds === 0) return 'on the training rows that each tree left out';
  return folds === 1 ? 'on a held-out part of the training rows' : `in ${folds} folds of the training rows`;
}

function captionOf({ chosen, loss, folds, curves }: Tuning): string {
  return sentences(
    `Log-loss ${describeRows(folds)}${'width' in chosen ? `, at a width of ${chosen.width}` : ''}; lower is better.`,
    curves.some(({ losses }) => losses.some((other) => other < loss)) &&
      'A simpler fit was preferred to the lowest, whose lead is small.',
    'The model’s own scores come from rows that had no say in this choice, unless they are training scores.',
  );
}

/** Held-out log-loss against a setting on a logarithmic axis, with the choice marked. */
export function tuningFigure(tuning: Tuning): Figure {
  const { chosen, loss, setting, curves } = tuning;
  return {
    title: 'Tuning',
    caption: captionOf(tuning),
    x: { title: AXIS_TITLES[setting], log: true },
    y: { title: 'Log-loss' },
    series: [
      ...curves.map(({ stepSize, values, losses }, series): Series => ({
        name:
          stepSize === null
            ? 'Log-loss'
            : `Step size ${stepSize.toLocaleString('en-US', { maximumSignificantDigits: 3 })}`,
        kind: 'joined-points',
        ink: stepSize === null ? 'muted' : { series },
        x: values,
        y: losses,
      })),
      { name: 'Chosen', kind: 'points', ink: 'accent', x: [chosen[setting]], y: [loss], large: true },
    ],
  };
}
