import { range, sum } from 'd3-array';
import { formatCount, formatFixed, formatPercent } from '../../../core/format';
import {
  densityGrid,
  fittedMean,
  fittedSd,
  largestFew,
  sampleValues,
  type Normals,
} from '../../../models/normal/normals';
import type { Grid } from '../../grid';
import type { Figure, Series } from '../figure';
import { addCurves, histogramSeries, pointsByClass, predictiveDensity, rowsShown } from './marginals';
import type { NormalsChoice, NormalsView } from './types';

const ELLIPSE_POINTS = 48;
/** The radius within which a standard normal pair lies 95% of the time. */
const RADIUS = Math.sqrt(-2 * Math.log(0.05));

function whichShown({ groups }: Normals, shown: number[]): string {
  return shown.length < groups.length ? `each of the ${shown.length} largest components` : 'each component';
}

function densityFigure(part: Normals, feature: number, shown: number[]): Figure {
  const x = densityGrid(part, feature);
  const curves = part.groups.map((_, group) => predictiveDensity(part, group, feature, x, true));
  return {
    title: 'Fitted components',
    caption: `The dashed curves show ${whichShown(part, shown)} times its weight, and the total should follow the histogram.`,
    x: { title: part.features[feature] },
    y: { title: 'Density', min: 0 },
    series: [
      histogramSeries(part, feature, range(part.classes.length), 'Training rows', 'muted'),
      ...shown.map((group): Series => ({
        name: part.groups[group],
        kind: 'line',
        ink: { series: group },
        x,
        y: curves[group],
        dashed: true,
      })),
      { name: 'Total', kind: 'line', ink: 'accent', x, y: addCurves(curves) },
    ],
  };
}

function ellipse(part: Normals, group: number, { feature, second }: NormalsChoice): Series {
  const [across, up] = [fittedSd(part, feature), fittedSd(part, second)];
  const correlation = part.fitted.covariance[feature * part.features.length + second] / (across * up);
  // Two cosines that differ in phase by this much have that correlation.
  const phase = Math.acos(Math.max(-1, Math.min(1, correlation)));
  const angles = range(ELLIPSE_POINTS + 1).map((at) => (2 * Math.PI * at) / ELLIPSE_POINTS);
  return {
    name: part.groups[group],
    kind: 'line',
    // A colour of its own would be taken for a class's.
    ink: 'muted',
    x: angles.map((angle) => fittedMean(part, group, feature) + RADIUS * across * Math.cos(angle)),
    y: angles.map((angle) => fittedMean(part, group, second) + RADIUS * up * Math.cos(angle - phase)),
    unlisted: true,
  };
}

function ellipseFigure(part: Normals, choice: NormalsChoice, shown: number[]): Figure {
  return {
    title: 'Components on two features',
    caption: `An ellipse holds 95% of ${whichShown(part, shown)}, over ${rowsShown(part)} coloured by the classes that the fit never saw.`,
    x: { title: part.features[choice.feature] },
    y: { title: part.features[choice.second] },
    series: [
      ...pointsByClass(part, sampleValues(part, choice.feature), sampleValues(part, choice.second)),
      ...shown.map((group) => ellipse(part, group, choice)),
    ],
  };
}

function holdingsGrid({ groups, classes, fitted }: Normals, holdings: number[][]): Grid {
  return {
    head: ['Component', 'Weight', 'Rows', ...classes],
    rows: holdings.map((held, group) => [
      groups[group],
      formatPercent(fitted.weights[group]),
      ...[sum(held), ...held].map((rows) => (rows < 1000 ? formatFixed(rows, 1) : formatCount(rows))),
    ]),
    nameColumns: 1,
  };
}

export function viewComponents(part: Normals, holdings: number[][], choice: NormalsChoice): NormalsView {
  const shown = largestFew(part.fitted.weights);
  const usesSecond = part.features.length > 1;
  return {
    features: part.features,
    usesSecond,
    figures: [
      densityFigure(part, choice.feature, shown),
      ...(usesSecond ? [ellipseFigure(part, choice, shown)] : []),
    ],
    grids: [
      {
        title: 'Classes in each component',
        caption: 'Each training row is shared among the components by its probability of belonging to each.',
        grid: holdingsGrid(part, holdings),
      },
    ],
    below: null,
  };
}
