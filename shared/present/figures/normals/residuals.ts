import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { max, min, range } from 'd3-array';
import { quote } from '../../../core/format';
import { fittedMean, fittedSd, sampleValues, type Normals } from '../../../models/normal/normals';
import type { Figure, Series } from '../figure';
import { pointsByClass, rowsShown } from './marginals';

function guide(name: string, over: number[], slope: number): Series {
  const x = [min(over) ?? 0, max(over) ?? 0];
  return { name, kind: 'line', ink: 'muted', x, y: x.map((at) => slope * at), dashed: true, unlisted: true };
}

/** For each value, the standard normal quantile of its rank. */
function normalScores(values: number[]): number[] {
  const scores = values.map(() => 0);
  range(values.length)
    .sort((a, b) => values[a] - values[b])
    .forEach((row, rank) => (scores[row] = normalQuantile((rank + 0.5) / values.length, 0, 1)));
  return scores;
}

/** A residual is a row's value less the posterior mean of its class. */
export function residualFigures(part: Normals, feature: number): Figure[] {
  const fitted = Array.from(part.sample.labels, (label) => fittedMean(part, label, feature));
  const residuals = sampleValues(part, feature).map((value, row) => value - fitted[row]);
  const places = Array.from(part.sample.positions, (position) => position + 1);
  const scores = normalScores(residuals);
  const y = { title: 'Residual' };
  const against = (x: number[], line: Series): Series[] => [...pointsByClass(part, x, residuals), line];
  return [
    {
      title: 'Residuals by row',
      caption: `Each value of ${quote(part.features[feature])} less its class’s mean, for ${rowsShown(part)}, should show no drift along the file.`,
      x: { title: 'Training row', whole: true },
      y,
      series: against(places, guide('Zero', places, 0)),
    },
    {
      title: 'Residuals by fitted value',
      caption: 'The model gives every class the same spread, so the columns should be about equally tall.',
      x: { title: 'Fitted value (the mean of the class)' },
      y,
      series: against(fitted, guide('Zero', fitted, 0)),
    },
    {
      title: 'Residuals by normal quantile',
      caption: 'Normal residuals follow the line, while skewed or heavy-tailed ones bend away at the ends.',
      x: { title: 'Normal quantile' },
      y,
      series: against(scores, guide('Normal', scores, fittedSd(part, feature))),
    },
  ];
}
