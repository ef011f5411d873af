/**
 * Format 1 stored some parts as they were shown: as figures, grids and sentences. This reads the numbers back
 * out of them, to the digits that were shown. The texts here are those of Sepal 0.1.0 and 0.2.0, and never change.
 */
import { z } from 'zod';
import { parse } from '../refusals';
import { storedParts, type StoredParts } from './parts';

/** By how the coefficients' caption began. */
const INTERVAL_SOURCES = Object.entries({
  '95% Wald': 'wald',
  Approximate: 'penalized-wald',
  'Posterior means': 'credible',
  'The classes are separable': 'none-separation',
  'Intervals are not computed': 'none-too-many-weights',
  'There are no intervals': 'none-not-identified',
  'The weights after': 'none-gradient-ascent',
});
const SIMULATED_TABLES = 500;
const FAILING_TAILS = 0.025;

const numbers = z.array(z.unknown());
const verdict = z.object({ passed: z.boolean(), message: z.string() });
const figure = z.object({
  caption: z.string(),
  x: z.object({ title: z.string() }),
  series: z.array(z.object({ name: z.string(), x: numbers, y: numbers })).min(2),
});
type Figure = z.infer<typeof figure>;

/** Of a text such as "1,234" or "<0.002". */
const numberIn = (text: string): number => Number(text.replace(/[,<]/g, ''));

const trace = z
  .looseObject({ steps: z.unknown() })
  .transform(({ steps, ...rest }) => ({ ...rest, iterations: steps }));

const coefficients = z.looseObject({ caption: z.string() }).transform((part) => ({
  ...part,
  intervals: INTERVAL_SOURCES.find(([start]) => part.caption.startsWith(start))?.[1],
}));

const rival = z
  .object({ settings: z.record(z.string(), z.number()) })
  .transform(({ settings }) => ({ setting: Object.keys(settings)[0], value: Object.values(settings)[0] }));

function statisticValues(observed: string, range: string, tail: string) {
  if (tail === 'undefined') return null;
  const ends = range.split(' to ');
  // A tail of 0 was shown as below one in the number of tables.
  const isZero = tail.startsWith('<');
  return {
    observed: numberIn(observed),
    simulated: ends.map(numberIn),
    tail: isZero ? 0 : numberIn(tail),
    tables: isZero ? Math.round(1 / numberIn(tail)) : SIMULATED_TABLES,
    whole: [observed, ...ends].every((text) => /^-?\d+$/.test(text)),
  };
}

function statisticsOf(rows: string[][], message: string) {
  const all = rows.map(([name, observed, range, tail]) => ({
    name,
    values: statisticValues(observed, range, tail),
  }));
  const limit = FAILING_TAILS / all.filter(({ values }) => values).length;
  // The verdict named up to four that failed. Of more it named three, and the tails tell the rest.
  const namesAll = !/ and \d+ more, so the model misses something there\.$/.test(message);
  return all.map(({ name, values }) => ({
    name,
    values,
    failed: namesAll ? message.includes(`“${name}”`) : values !== null && values.tail <= limit,
  }));
}

function calibrationOf({ x: axis, series: [ranges, points] }: Figure) {
  return {
    class: /“(.*)”$/s.exec(axis.title)?.[1] ?? null,
    bins: points.x.map((predicted, bin) => ({
      predicted,
      observed: points.y[bin],
      simulated: ranges.y.slice(2 * bin, 2 * bin + 2),
    })),
  };
}

function densityOf({ x: axis, series }: Figure) {
  const curves = series.map(({ y }) => y);
  return { feature: axis.title, at: series[0].x, observed: curves.at(-1), simulated: curves.slice(0, -1) };
}

const check = z
  .object({
    verdict,
    figures: z.array(figure),
    statistics: z.object({ rows: z.array(z.array(z.string()).length(4)) }),
  })
  .transform(({ verdict: { message }, figures, statistics }) => {
    const binned = figures.find(({ caption }) => caption.startsWith('Rows are grouped'));
    return {
      statistics: statisticsOf(statistics.rows, message),
      calibration: binned ? calibrationOf(binned) : null,
      densities: binned ? [] : figures.map(densityOf),
    };
  });

const tuning = z
  .object({ chosen: z.record(z.string(), z.unknown()), figure })
  .transform(({ chosen, figure: { caption, series } }) => ({
    chosen,
    // The last series marked the choice.
    loss: series.at(-1)?.y[0],
    folds: Number(/\d+/.exec(caption)?.[0]),
    setting: 'l2' in chosen ? 'l2' : 'iterations',
    curves: series.slice(0, -1).map(({ name, x, y }) => ({
      stepSize: 'l2' in chosen ? null : numberIn(name.replace('Step size ', '')),
      values: x,
      losses: y,
    })),
  }));

const format1Parts = z
  .looseObject({
    history: trace,
    coefficients,
    posterior: z.looseObject({ verdict }),
    criteria: z.looseObject({ rivals: z.array(rival) }),
    check,
    tuning,
  })
  .partial();

export function partsFromFormat1(stored: unknown): StoredParts {
  const { posterior, ...parts } = parse(format1Parts, stored, 'a result');
  if (posterior) {
    const { passed, message } = posterior.verdict;
    // Bayesian logistic regression had the only Hamiltonian sampler, and only it had coefficients too.
    parts.posterior = {
      ...posterior,
      countsDivergences: parts.coefficients !== undefined,
      failure: passed ? null : message,
    };
  }
  // This drops the captions, glossaries and labels, which are made when shown.
  return parse(storedParts, parts, 'a result');
}

const ascentPath = z
  .object({ trail: trace, frame: z.unknown() })
  .transform(({ trail, frame }) => ({ trace: trail, frame }));

/** Of the final fit or a fold's. Only the two logistic models' have changed. */
export function parametersFromFormat1(kind: string, stored: unknown): unknown {
  if (kind !== 'logistic' && kind !== 'ascent') return stored;
  const parameters = parse(z.looseObject({}), stored, 'a result’s model');
  // The parts of a tuned result hold the same.
  delete parameters.tuning;
  if (parameters.path) parameters.path = parse(ascentPath, parameters.path, 'a result’s model');
  return parameters;
}
