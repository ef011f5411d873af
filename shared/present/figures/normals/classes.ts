import { mean, quantile, range, sum } from 'd3-array';
import { formatCount, formatPercent } from '../../../core/format';
import { densityGrid, fittedSd, largestFew, type Normals } from '../../../models/normal/normals';
import { tidyZero } from '../../../numerics/scalars/tidy';
import type { Grid } from '../../grid';
import type { Figure, Series } from '../figure';
import { addCurves, histogramSeries, predictiveDensity, probabilitiesBelow } from './marginals';
import { residualFigures } from './residuals';
import type { NormalsChoice, NormalsView } from './types';

function densityFigures(part: Normals, feature: number): Figure[] {
  const { classes, classCounts, fitted } = part;
  const x = densityGrid(part, feature);
  const curves = classes.map((_, k) => predictiveDensity(part, k, feature, x, false));
  const overall = addCurves(curves.map((curve, k) => curve.map((height) => fitted.weights[k] * height)));
  const shown = largestFew(classCounts);
  const isCut = shown.length < classCounts.filter((count) => count > 0).length;
  const axes = { x: { title: part.features[feature] }, y: { title: 'Density', min: 0 } };
  return [
    {
      title: 'Predictive density of each class',
      caption: `Where the model expects a new value of each ${isCut ? `of the ${shown.length} largest classes` : 'class'}, over that class’s training rows.`,
      ...axes,
      series: shown.flatMap((k): Series[] => {
        const ink = { class: classes[k] };
        return [
          { ...histogramSeries(part, feature, [k], `${classes[k]}, training rows`, ink), unlisted: true },
          { name: classes[k], kind: 'line', ink, x, y: curves[k] },
        ];
      }),
    },
    {
      title: 'Predictive density overall',
      caption: 'Where the model expects a new value of unknown class, over all the training rows.',
      ...axes,
      series: [
        histogramSeries(part, feature, range(classes.length), 'Training rows', 'muted'),
        { name: 'Predictive density', kind: 'line', ink: 'accent', x, y: overall },
      ],
    },
  ];
}

function belowGrid(part: Normals, feature: number, value: number): Grid {
  const byClass = part.classes.map((_, k) => probabilitiesBelow(part, k, feature, value));
  const overall = addCurves(byClass.map((draws, k) => draws.map((p) => part.fitted.weights[k] * p)));
  // The class shares may sum to a hair over 1.
  const percent = (share: number | undefined): string => formatPercent(Math.min(1, share ?? NaN));
  const line = (name: string, rows: number, draws: number[]): string[] => [
    name,
    formatCount(rows),
    percent(mean(draws)),
    `${percent(quantile(draws, 0.025))} to ${percent(quantile(draws, 0.975))}`,
  ];

  return {
    head: ['Class', 'Training rows', 'Probability', '95% interval'],
    rows: [
      ...part.classes.map((name, k) => line(name, part.classCounts[k], byClass[k])),
      line('Overall', sum(part.classCounts), overall),
    ],
    nameColumns: 1,
  };
}

export function viewClasses(part: Normals, { feature, below }: NormalsChoice): NormalsView {
  const value = below ?? tidyZero(part.medians[feature], fittedSd(part, feature));
  return {
    features: part.features,
    usesSecond: false,
    figures: [...densityFigures(part, feature), ...residualFigures(part, feature)],
    grids: [],
    below: { value, grid: belowGrid(part, feature, value) },
  };
}
