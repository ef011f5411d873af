import { bisectRight, sort, sum } from 'd3-array';
import { ALPHA } from '../compare/compare';
import type { Importance } from '../explain/importance';
import { commonestCodes, numberBands } from '../explore/bands';
import { evenlySpread, gather } from '../numerics/arrays/positions';
import { chiSquareTail } from '../numerics/statistics/chi-square';
import { MISSING_LEVEL, OTHER_LEVEL } from '../preprocess/coding';
import type { Rows } from '../preprocess/rows';
import { countCodes } from '../table/classes';
import {
  cellsOf,
  isMissing,
  isNumeric,
  type NumericColumn,
  type LabelColumn,
  type Column,
} from '../table/table';
import type { Dataset } from '../task/dataset';
import { countGroups } from '../task/groups';

export interface FeatureDrift {
  feature: string;
  /** The population stability index: Σ (new − old) log(new / old), over the shares of the bands. */
  psi: number;
  /** What samples of these sizes from one population would give, on average. */
  noise: number;
  /** Clearly, and by enough to matter. */
  moved: boolean;
  /** Its share of the model's importance; null where no feature is a clear driver. */
  importance: number | null;
  /** The training rows' tenths, or commonest levels, with each table's share in them. */
  bands: { name: string; training: number; found: number }[];
  newLevels: string[];
  /** The shares of empty cells, where they clearly differ. */
  gaps: { training: number; found: number } | null;
}

/** The usual threshold for a shift that is worth a look (Siddiqi, 2006). */
export const LEAST_PSI = 0.1;
const MOST_BANDS = 10;
const MOST_LEVELS = 20;
const LEAST_GAP_CHANGE = 0.05;
const FEWEST_EXPECTED = 5;
/** Cells of one table. A larger one is sampled, evenly. */
const MOST_CELLS = 5_000_000;
const NEW_LEVELS = '(new)';

/** Each table's rows in one band. */
type Counts = [training: number, found: number];

/** How the rows of both tables are divided. `bandOf` is for rows that have a value. */
interface Division {
  names: string[];
  bandOf: (column: Column, row: number) => number;
  newLevels: string[];
}

/** A value that the training rows never had, such as next year, must not pass for the nearest that they had. */
function divideValues(values: number[], names: string[]): Division {
  const last = values.length - 1;
  function bandOf(column: Column, row: number): number {
    const value = cellsOf(column)[row];
    if (value < values[0]) return 0;
    if (value > values[last]) return last + 2;
    return values.includes(value) ? values.indexOf(value) + 1 : last + 3;
  }
  return {
    names: [`under ${names[0]}`, ...names, `over ${names[last]}`, OTHER_LEVEL],
    bandOf,
    newLevels: [],
  };
}

function divideNumbers(old: NumericColumn, oldRows: Int32Array): Division {
  const { names, cuts, values = [] } = numberBands(old, oldRows, MOST_BANDS);
  if (values.length > 0) return divideValues(values, names);
  return { names, bandOf: (column, row) => bisectRight(cuts, cellsOf(column)[row]), newLevels: [] };
}

function divideLevels(old: LabelColumn, oldRows: Int32Array, own: Column): Division {
  const shown = commonestCodes(countCodes(gather(old.codes, oldRows), old.levels.length), MOST_LEVELS);
  const known = new Map(old.levels.map((level) => [level, shown.length]));
  shown.forEach((code, band) => known.set(old.levels[code], band));
  const levels = isNumeric(own) ? [] : own.levels;
  // Where levels are many, a few new ones are only more of the rare ones.
  const newBand = shown.length + Number(old.levels.length <= MOST_LEVELS);
  const [oldBands, ownBands] = [old.levels, levels].map((all) =>
    all.map((level) => known.get(level) ?? newBand),
  );
  return {
    names: [...shown.map((code) => old.levels[code]), OTHER_LEVEL, NEW_LEVELS],
    bandOf: (column, row) => (column === old ? oldBands : ownBands)[cellsOf(column)[row]],
    newLevels: levels.filter((level) => !known.has(level)),
  };
}

function countBands(old: Column, oldRows: Int32Array, own: Column, ownRows: Int32Array) {
  const { names, bandOf, newLevels } = isNumeric(old)
    ? divideNumbers(old, oldRows)
    : divideLevels(old, oldRows, own);
  const bands = [...names, MISSING_LEVEL].map((name) => ({ name, counts: [0, 0] as Counts }));
  for (const [side, column, rows] of [
    [0, old, oldRows],
    [1, own, ownRows],
  ] as const)
    for (const row of rows) bands[isMissing(column, row) ? names.length : bandOf(column, row)].counts[side]++;
  return {
    bands: bands.filter(({ counts }) => sum(counts) > 0),
    gaps: bands[names.length].counts,
    newLevels,
  };
}

/** Pearson's test that two samples share their bands' shares. Neighbours are pooled until each expects enough rows. */
export function homogeneityTest(bands: Counts[], rowsPerUnit: number = 1): number {
  const totals = [0, 1].map((side) => sum(bands, (counts) => counts[side]));
  const expected = (counts: Counts, total: number): number => (sum(counts) * total) / sum(totals);
  const isThin = (counts: Counts): boolean =>
    expected(counts, Math.min(...totals)) < FEWEST_EXPECTED * rowsPerUnit;
  const pooled: Counts[] = [];
  const join = (a: Counts, b: Counts): Counts => [a[0] + b[0], a[1] + b[1]];
  let open: Counts = [0, 0];
  for (const counts of bands) {
    open = join(open, counts);
    if (isThin(open)) continue;
    pooled.push(open);
    open = [0, 0];
  }
  if (pooled.length < 2) return 1;
  pooled.push(join(pooled.pop() ?? [0, 0], open));
  const statistic = sum(pooled, (counts) =>
    sum(totals, (total, side) => (counts[side] - expected(counts, total)) ** 2 / expected(counts, total)),
  );
  return chiSquareTail(statistic / rowsPerUnit, pooled.length - 1);
}

/** Chernoff's bound on the chance of so uneven a split of a band's rows. It holds however few they are. */
function bandBound([before, after]: Counts, totals: number[], rowsPerUnit: number): number {
  const pooled = (before + after) / sum(totals);
  const term = (count: number, expected: number): number => count && count * Math.log(count / expected);
  const divergence = sum(
    [before, after],
    (count, side) =>
      term(count, totals[side] * pooled) + term(totals[side] - count, totals[side] * (1 - pooled)),
  );
  return 2 * Math.exp(-divergence / rowsPerUnit);
}

const thinned = (rows: Int32Array, most: number): Int32Array =>
  Int32Array.from(evenlySpread(rows.length, most), (at) => rows[at]);

/** How the features of new rows differ from those of the table's `rows`, the largest index first. */
export function findDrift(
  dataset: Dataset,
  rows: Int32Array,
  found: Rows<Column>,
  importance: Importance | null,
  poll: () => void,
): FeatureDrift[] {
  const most = Math.ceil(MOST_CELLS / Math.max(1, found.columns.length));
  const [oldRows, ownRows] = [thinned(rows, most), thinned(found.index, most)];
  const totals = [oldRows.length, ownRows.length];
  // The rows of a group may all be alike, so each group counts as one.
  const rowsPerUnit = dataset.groups
    ? Math.max(1, new Set(dataset.rows).size / countGroups(dataset.groups))
    : 1;
  const alpha = ALPHA / 2 / found.columns.length;
  const drivers = importance?.sets.filter(({ isDriver }) => isDriver) ?? [];
  const drifts = found.columns.flatMap((own): FeatureDrift | [] => {
    poll();
    const old = dataset.features.find(({ name }) => name === own.name);
    if (!old) return [];
    const { bands, gaps, newLevels } = countBands(old, oldRows, own, ownRows);
    const counts = bands.map((band) => band.counts);
    // An empty band has no logarithm, so it counts as half a row, or as the other table's share if that is less.
    const psi = sum(counts, (pair) => {
      const shares = pair.map((count, side) => count / totals[side]);
      const [before, after] = shares.map(
        (share, side) => share || Math.min(0.5 / totals[side], shares[1 - side]),
      );
      return (after - before) * Math.log(after / before);
    });
    const noise = (bands.length - 1) * rowsPerUnit * sum(totals, (total) => 1 / total);
    const stands = (pair: Counts, among: number): boolean =>
      bandBound(pair, totals, rowsPerUnit) < alpha / among;
    const isClear =
      homogeneityTest(counts, rowsPerUnit) < alpha || counts.some((pair) => stands(pair, counts.length));
    const [training, now] = gaps.map((count, side) => count / totals[side]);
    const rise = drivers.find(({ features }) => features.includes(own.name))?.rise ?? 0;
    return {
      feature: own.name,
      psi,
      noise,
      moved: isClear && psi - noise >= LEAST_PSI,
      importance: drivers.length > 0 ? rise / sum(drivers, (set) => set.rise) : null,
      bands: bands.map(({ name, counts }) => ({
        name,
        training: counts[0] / totals[0],
        found: counts[1] / totals[1],
      })),
      newLevels,
      gaps: Math.abs(now - training) >= LEAST_GAP_CHANGE && stands(gaps, 1) ? { training, found: now } : null,
    };
  });
  return sort(drifts, ({ psi }) => -psi);
}
