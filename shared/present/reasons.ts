import { range, sum } from 'd3-array';
import { formatPercent, plural } from '../core/format';
import type { ExplainedRow, RowsToExplain } from '../explain/contributions/rows';
import { chanceOf } from '../numerics/scalars/secants';
import { excerpt } from '../table/cells';
import { nameClass, type Subject } from './explain/chance';
import type { Figure, Ink, Series } from './figures/figure';
import { shownCell } from './rows';

/** How many the window shows and exports. */
export const LISTED_REASONS = 3;
const MOST_BARS = 8;
/** In log-odds. Anything less is rounding. */
const LEAST_VALUE = 1e-9;

/** It states the cell, and so claims no cause. */
function describeCell({ cells, reference }: RowsToExplain, feature: number, row: number): string {
  const column = cells[feature];
  const text = column && shownCell(column, row);
  return `${(column ?? reference.columns[feature]).name} is ${text === null ? 'missing' : excerpt(text)}`;
}

/** The features that move the row at all, the most first. */
function byEffect(values: Float64Array): number[] {
  return range(values.length)
    .filter((feature) => Math.abs(values[feature]) > LEAST_VALUE)
    .sort((a, b) => Math.abs(values[b]) - Math.abs(values[a]));
}

/**
 * Why the row's chance is above a typical row's, or else why it is below: up to `count` reasons. A level or a gap that
 * training never saw is none, since what moves the row is the value that stands in for it.
 */
export function wordReasons(source: RowsToExplain, { row, values }: ExplainedRow, count: number): string[] {
  const isAbove = sum(values) >= 0;
  return byEffect(values)
    .filter((feature) => values[feature] > 0 === isAbove && !source.unseen[feature][row])
    .slice(0, count)
    .map((feature) => describeCell(source, feature, row) + (isAbove ? '' : ' (lowers the chance)'));
}

export function reasonsFigure(
  source: RowsToExplain,
  { row, base, values }: ExplainedRow,
  subject: Subject,
): Figure {
  const own = subject.classes[source.explained[row]];
  const name = nameClass(own, subject);
  const moving = byEffect(values);
  const rest = moving.length > MOST_BARS + 1 ? moving.splice(MOST_BARS) : [];
  const bars = moving.map((feature) => ({
    label: source.unseen[feature][row]
      ? `a guess at ${source.reference.columns[feature].name}`
      : describeCell(source, feature, row),
    value: values[feature],
  }));
  if (rest.length > 0)
    bars.push({
      label: plural(rest.length, 'other feature'),
      value: sum(rest, (feature) => values[feature]),
    });
  const side = (label: string, ink: Ink, raises: boolean): Series[] => {
    const y = range(bars.length).filter((at) => bars[at].value > 0 === raises);
    return y.length === 0 ? [] : [{ name: label, kind: 'bars', ink, x: y.map((at) => bars[at].value), y }];
  };
  const [from, to] = [base, base + sum(values)].map((logOdds) => formatPercent(chanceOf(logOdds)));
  return {
    title: 'Reasons',
    caption: `The bars take the chance of ${name} from a base of ${from} to this row’s ${to}. The base averages log-odds, so it is not the overall rate. The bars describe the model, and do not show a cause.`,
    x: { title: `Log-odds of ${name}` },
    y: { title: '', names: bars.map(({ label }) => label) },
    series: [...side('Raises the chance', { class: own }, true), ...side('Lowers it', 'muted', false)],
    empty: 'No feature moves this row’s chance.',
  };
}
