import type { OnProgress } from '@shared/core/progress';
import type { Draws } from '@shared/mcmc/types';
import { INTERCEPT, type Coefficients } from '@shared/models/parts';
import type { Term } from '@shared/preprocess/design/term';
import type { Cell } from './row-writer';
import { writeRows } from './write-rows';

const COEFFICIENT_HEAD = [
  'class',
  'against',
  'term',
  'estimate',
  'se',
  'lower 95%',
  'upper 95%',
  'p',
  'odds ratio',
  'odds ratio lower 95%',
  'odds ratio upper 95%',
];

/** In the file's own units. What does not exist is left empty. Answers with the file's name. */
export function exportCoefficients(
  path: string,
  { rows, against, finite }: Coefficients,
  terms: Term[] = [],
): Promise<string> {
  const curved = new Set(
    terms.filter(({ factors }) => factors?.some(({ spline }) => spline)).map(({ name }) => name),
  );
  const cells = rows.map((row): Cell[] => {
    const [low, high] = row.interval ?? [null, null];
    const hasOdds = against !== null && finite && row.term !== INTERCEPT && !curved.has(row.term);
    const odds = [row.estimate, low, high].map((value) =>
      hasOdds && value !== null ? Math.exp(value) : null,
    );
    return [row.class, against, row.term, row.estimate, row.se, low, high, row.p, ...odds];
  });
  return writeRows(path, COEFFICIENT_HEAD, cells);
}

/** A row for each draw and a column for each parameter, named as R's `posterior` reads them. */
export function exportDraws(
  path: string,
  { names, chains, length, values }: Draws,
  progress?: OnProgress,
): Promise<string> {
  const count = chains * length;
  function* draws(): Generator<Cell[]> {
    for (let draw = 0; draw < count; draw++) {
      const own = names.map((_, parameter) => values[parameter * count + draw]);
      yield [Math.floor(draw / length) + 1, (draw % length) + 1, ...own];
    }
  }
  return writeRows(
    path,
    ['.chain', '.iteration', ...names],
    { length: count, [Symbol.iterator]: draws },
    progress,
  );
}
