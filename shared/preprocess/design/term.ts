import { quote } from '../../core/format';
import { LIMITS } from '../../core/limits';
import { Problem } from '../../core/problem';
import type { PiecewiseCubic } from '../../numerics/splines/natural-spline';
import { countCodes } from '../../table/classes';
import { isNumeric, type Column, type LabelColumn, type NumericColumn } from '../../table/table';
import { learnLevels, levelGroupsOf, type Coding, type CodingHints, type LevelCoding } from '../coding';
import { learnFill } from './fill';
import { moments } from './moments';

/** A column of the design matrix, which holds (value - center) / scale. */
export interface Term {
  /** A number's column name, "island: Dream vs Biscoe", "age: missing", "age: spline 2", or two such joined by " × ". */
  name: string;
  feature: string;
  kind: 'number' | 'indicator';
  /** The mean and population standard deviation (never 0) of the training rows. */
  center: number;
  scale: number;
  /** For an indicator of gaps, the numbers whose gaps it marks, as indexes of the features. */
  gapsOf?: number[];
  /** Of a spline, a band or an interaction: the value is the product of these. */
  factors?: Factor[];
}

/** A number, one function of its spline, the indicator of one of its bands, or that of a category's group. */
export interface Factor {
  feature: string;
  /** Indexes the codings. */
  source: number;
  group: number | null;
  spline?: PiecewiseCubic;
  /** From this value, and below that one, if any. */
  band?: [from: number, below: number | null];
}

export interface EncodedTerm extends Term {
  /** Indexes the codings, and so the features. */
  source: number;
  /** For a category's indicator, the group that it marks. */
  group: number | null;
}

/** Beyond this the squares in a standard deviation overflow. */
export const LARGEST_VALUE = 1e150;

export function tooLarge(feature: string, value: number): Problem {
  const message = `${quote(feature)} holds ${value}, which is too large to compute with. If it stands for a missing value, empty that cell.`;
  return new Problem('value-too-large', message);
}

/** The mean and standard deviation of an indicator that marks this share of the rows. */
export function indicatorMoments(share: number): Pick<Term, 'center' | 'scale'> {
  return { center: share, scale: Math.sqrt(share * (1 - share)) };
}

/** As `moments`, but refuses a value that is too large. */
export function checkedMoments(
  name: string,
  values: Float64Array,
  fill: number,
  rows: Int32Array,
): ReturnType<typeof moments> {
  const found = moments(values, fill, rows);
  const { low, high } = found;
  if (Math.max(-low, high) > LARGEST_VALUE) throw tooLarge(name, high > -low ? high : low);
  return found;
}

/** A feature's coding and its terms, of which a constant has none. */
type Learned = { coding: Coding; terms: Omit<EncodedTerm, 'source'>[] };

function numberTerm(column: NumericColumn, rows: Int32Array, { gappy }: CodingHints): Learned {
  const feature = column.name;
  const gaps = gappy.includes(feature) ? learnFill(column, rows) : { fill: null };
  const { center, scale, low, high } = checkedMoments(feature, column.values, gaps.fill ?? NaN, rows);
  return {
    coding: { kind: 'number', feature, range: [low, high], ...gaps },
    terms:
      low < high && scale > 0 ? [{ name: feature, feature, kind: 'number', center, scale, group: null }] : [],
  };
}

function indicatorTerms(column: LabelColumn, rows: Int32Array, { baselines }: CodingHints): Learned {
  const feature = column.name;
  const chosen = baselines.find((baseline) => baseline.feature === feature)?.level;
  const coding = learnLevels(column, rows, LIMITS.levels, chosen);
  const [baseline, ...others] = coding.groups;
  const counts = countCodes(levelGroupsOf(coding, column, rows), coding.groups.length);
  const terms = others.map((level, at): Learned['terms'][number] => ({
    name: `${feature}: ${level} vs ${baseline}`,
    feature,
    kind: 'indicator',
    ...indicatorMoments(counts[at + 1] / rows.length),
    group: at + 1,
  }));
  return { coding, terms };
}

export function learnTerms(column: Column, rows: Int32Array, hints: CodingHints): Learned {
  return isNumeric(column) ? numberTerm(column, rows, hints) : indicatorTerms(column, rows, hints);
}

/** The terms that a category's coded levels stand for, though no matrix holds them. */
export function levelTerms({
  feature,
  groups,
  shares,
}: Required<Pick<LevelCoding, 'feature' | 'groups' | 'shares'>>): Term[] {
  return Array.from(shares, (share, group) => ({
    name: `${feature}: ${groups[group]}`,
    feature,
    kind: 'indicator',
    ...indicatorMoments(share),
  }));
}
