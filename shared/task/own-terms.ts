import { sum } from 'd3-array';
import { quote } from '../core/format';
import { LIMITS } from '../core/limits';
import { Problem } from '../core/problem';
import {
  activeTerms,
  featuresOfTerm,
  ownFeatures,
  shapeOf,
  type ModelTerm,
  type OwnTerms,
} from '../core/work/term';
import { isNumeric, type Column } from '../table/table';
import type { Dataset } from './dataset';
import { measure } from './size';

export function checkTerm(term: ModelTerm, columns: Column[]): void {
  const refusal = (message: string): Problem => new Problem('bad-term', message);
  const [first] = columns;
  if (term.kind !== 'interaction' && !isNumeric(first))
    throw refusal(
      `${quote(first.name)} holds labels, and ${term.kind === 'spline' ? 'a curve needs' : 'bands need'} numbers. Remove that term.`,
    );
  if (first === columns.at(1))
    throw refusal(`${quote(first.name)} cannot interact with itself. To bend it, give it a curve.`);
  const many = columns.find((column) => !isNumeric(column) && column.levels.length > LIMITS.levels);
  if (many)
    throw refusal(
      `${quote(many.name)} has more than ${LIMITS.levels} levels, too many for an interaction. Merge some, or remove that term.`,
    );
}

/** The columns that the terms add to a design matrix, at most. */
function addedColumns(terms: ModelTerm[], columnOf: (name: string) => Column): number {
  const width = (name: string): number => {
    const column = columnOf(name);
    if (!isNumeric(column)) return column.levels.length;
    const shape = shapeOf(terms, name);
    if (!shape) return 1;
    return shape.kind === 'spline' ? shape.df : shape.count - 1;
  };
  return sum(terms, (term) =>
    term.kind === 'interaction' ? width(term.features[0]) * width(term.features[1]) : width(term.feature) - 1,
  );
}

/** The task as one model sees it: the same rows and folds, with its own features and terms. */
export function withOwnTerms(dataset: Dataset, own: OwnTerms): Dataset {
  const all = dataset.features.map(({ name }) => name);
  const [names, terms] = [new Set(ownFeatures(all, own)), activeTerms(all, own)];
  if (names.size === all.length && terms.length === 0) return dataset;
  if (names.size === 0)
    throw new Problem('no-features', 'This model leaves out every feature. Tick at least one of its own.');
  const features = dataset.features.filter(({ name }) => names.has(name));
  const columnOf = (name: string): Column => dataset.features[all.indexOf(name)];
  for (const term of terms) checkTerm(term, featuresOfTerm(term).map(columnOf));
  const gappy = dataset.gappy.filter((name) => names.has(name));
  const gapTerms = dataset.missing === 'fill' ? gappy.map(columnOf).filter(isNumeric).length : 0;
  const { rows, classes } = dataset.size;
  const size = measure(features, rows, classes, gapTerms + addedColumns(terms, columnOf));
  return {
    ...dataset,
    features,
    terms,
    gappy,
    size: { ...dataset.size, coded: undefined, gapTerms, ...size },
  };
}
