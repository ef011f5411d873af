import { formatCount, plural } from '../core/format';
import { LIMITS } from '../core/limits';
import { Problem } from '../core/problem';
import { isNumeric, type Column } from '../table/table';

export interface ProblemSize {
  rows: number;
  features: number;
  terms: number;
  /** How many of the terms are numbers rather than indicators. */
  numberTerms: number;
  classes: number;
  /** With a group column, how many groups it has. */
  groups?: number;
}

export function measure(
  features: Column[],
  rows: number,
  classes: number,
  gapTerms: number = 0,
): ProblemSize {
  const numberTerms = features.filter(isNumeric).length;
  const levelTerms = (column: Column): number =>
    isNumeric(column) ? 0 : Math.min(column.levels.length, LIMITS.levels);
  const terms = features.reduce((sum, column) => sum + levelTerms(column), numberTerms + gapTerms);
  const cells = rows * Math.max(terms, classes);
  if (cells > LIMITS.designCells) {
    const width =
      terms >= classes
        ? `${formatCount(terms)} terms (a category has one for each level)`
        : `${classes} classes`;
    const message = `${plural(rows, 'row')} by ${width} make ${formatCount(cells)} cells, and a fit can take ${formatCount(LIMITS.designCells)}. Choose fewer features or classes.`;
    throw new Problem('too-large', message);
  }
  return { rows, features: features.length, terms, numberTerms, classes };
}
