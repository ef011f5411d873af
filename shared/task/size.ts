import { sum } from 'd3-array';
import { formatCount, plural } from '../core/format';
import { LIMITS } from '../core/limits';
import { Problem } from '../core/problem';
import { isNumeric, type Column } from '../table/table';
import { haveManyLevels } from './many-levels';

export interface ProblemSize {
  rows: number;
  features: number;
  terms: number;
  /** How many of the terms are numbers rather than indicators. */
  numberTerms: number;
  /** Where gaps are filled, how many of the terms mark them. */
  gapTerms?: number;
  classes: number;
  /** With a group column, how many groups it has. */
  groups?: number;
  /** The categories of many levels, if any: how many they are, their levels, and their part of `terms`. */
  coded?: { features: number; levels: number; terms: number };
}

function checkCells(rows: number, width: number, named: string): void {
  if (rows * width <= LIMITS.designCells) return;
  const message = `${plural(rows, 'row')} by ${formatCount(width)} ${named} make ${formatCount(rows * width)} cells, and a fit can take ${formatCount(LIMITS.designCells)}. Choose fewer features or classes.`;
  throw new Problem('too-large', message);
}

/** Refuses a design matrix of too many cells. */
export function checkTerms({ rows, terms }: ProblemSize): void {
  checkCells(rows, terms, 'terms (a category has one for each level)');
}

/** What is left for the design matrix, where the categories of many levels are held as codes. */
export function withoutCoded({ coded, ...size }: ProblemSize): ProblemSize {
  return { ...size, terms: size.terms - (coded?.terms ?? 0) };
}

export function measure(
  features: Column[],
  rows: number,
  classes: number,
  moreTerms: number = 0,
): ProblemSize {
  const numberTerms = features.filter(isNumeric).length;
  const levels = features.map((column) => (isNumeric(column) ? 0 : column.levels.length));
  const many = haveManyLevels(levels);
  const coded = levels.filter((_, source) => many[source]);
  const indicators = (counts: number[]): number => sum(counts, (count) => Math.min(count, LIMITS.levels));
  const size = {
    rows,
    features: features.length,
    terms: numberTerms + moreTerms + indicators(levels),
    numberTerms,
    classes,
    ...(coded.length > 0 && {
      coded: { features: coded.length, levels: sum(coded), terms: indicators(coded) },
    }),
  };
  checkTerms(withoutCoded(size));
  checkCells(rows, classes, 'classes');
  return size;
}
