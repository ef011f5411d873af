import { formatFixed, formatNumber, quote, quoteList, UNDEFINED } from '../core/format';
import type { CheckedStatistic } from '../mcmc/types';
import type { Normals } from '../models/normal/normals';
import type { CalibrationCheck, DensityCheck, PredictiveCheck } from '../models/parts';
import { tidyZero } from '../numerics/scalars/tidy';
import type { Figure, Series } from './figures/figure';
import { rowsShown } from './figures/normals/marginals';
import type { Grid } from './grid';
import type { Verdict } from './posterior';

export interface CheckView {
  verdict: Verdict;
  figures: Figure[];
  statistics: Grid;
}

export function checkVerdict(statistics: CheckedStatistic[]): Verdict {
  if (statistics.every(({ values }) => values === null)) {
    const message = 'The check cannot be computed, because the simulated tables are not finite numbers.';
    return { passed: false, message };
  }
  const names = statistics.filter(({ failed }) => failed).map(({ name }) => name);
  const passed = names.length === 0;
  const message = passed
    ? 'Tables simulated from the fit look like the data on every statistic that was checked.'
    : `Tables simulated from the fit differ from the data in ${quoteList(names, 3)}, so the model misses something there.`;
  return { passed, message };
}

function statisticCells({ name, values }: CheckedStatistic): string[] {
  if (!values) return [name, UNDEFINED, UNDEFINED, UNDEFINED];
  const { observed, simulated, tail, tables, whole } = values;
  const format = (value: number): string =>
    whole ? formatFixed(value, 0) : formatNumber(tidyZero(value, simulated[1] - simulated[0]));
  const shownTail = tail === 0 ? `<${formatNumber(1 / tables, 1)}` : formatFixed(tail);
  return [name, format(observed), simulated.map(format).join(' to '), shownTail];
}

export function statisticsGrid(statistics: CheckedStatistic[]): Grid {
  const head = ['Statistic', 'Observed', 'Simulated (95%)', 'Tail probability'];
  return { head, rows: statistics.map(statisticCells), nameColumns: 1 };
}

function calibrationFigure({ class: subject, bins }: CalibrationCheck): Figure {
  const x = bins.map(({ predicted }) => predicted);
  return {
    title: 'Observed and simulated classes',
    caption:
      'Rows are grouped by their predicted probability; where the model fits, the observed shares lie within the simulated ranges.',
    x: { title: `Predicted probability of ${subject === null ? 'a class' : quote(subject)}`, min: 0, max: 1 },
    y: { title: 'Share of rows in that class', min: 0, max: 1 },
    series: [
      {
        name: 'Simulated (95%)',
        kind: 'ranges',
        ink: 'muted',
        x: x.flatMap((value) => [value, value]),
        y: bins.flatMap(({ simulated }) => simulated),
      },
      { name: 'Observed', kind: 'points', ink: 'accent', x, y: bins.map(({ observed }) => observed) },
    ],
  };
}

function densityFigure({ feature, at: x, observed, simulated }: DensityCheck, normals: Normals): Figure {
  return {
    title: `Simulated and observed: ${feature}`,
    caption: `The density of ${rowsShown(normals)} should lie among those of tables simulated from the fit.`,
    x: { title: feature },
    y: { title: 'Density', min: 0 },
    series: [
      ...simulated.map((y, table): Series => ({
        name: 'Simulated',
        kind: 'line',
        ink: 'muted',
        x,
        y,
        faint: true,
        unlisted: table > 0,
      })),
      { name: 'Observed', kind: 'line', ink: 'accent', x, y: observed },
    ],
  };
}

/** The densities are of the rows in the sample of `normals`. */
export function viewCheck(
  { statistics, calibration, densities }: PredictiveCheck,
  normals?: Normals,
): CheckView {
  return {
    verdict: checkVerdict(statistics),
    figures: [
      ...(calibration ? [calibrationFigure(calibration)] : []),
      ...(normals ? densities.map((density) => densityFigure(density, normals)) : []),
    ],
    statistics: statisticsGrid(statistics),
  };
}
