import { quote } from '../core/format';
import { formatCutoff } from '../metrics/cutoff';
import type { Predictor } from '../predict/predictor';

export function describeRule({ fit: { classes, positive }, rule: { cutoff, threshold } }: Predictor): string {
  const rule =
    classes.length === 2
      ? `${quote(classes[positive])} is predicted once its probability is above ${formatCutoff(cutoff)}.`
      : 'The likeliest class is predicted.';
  return threshold === null ? rule : `${rule} A row is undecided unless a class is above ${threshold}.`;
}
