import { greatestIndex, leastIndex } from 'd3-array';
import { quote } from '../core/format';
import type { Warning } from '../core/problem';
import { fileColumnsOf } from '../prepare/lineage';
import { isNumeric, type Column, type Table } from '../table/table';
import { untick } from '../task/remedies';

/** Of a column's range. */
const ROUNDING = 1e-9;

/** Whether y = a + bx in every row, for some b other than 0. */
function isRescaled(y: Float64Array, x: Float64Array): boolean {
  const [low, high] = [leastIndex(x) ?? 0, greatestIndex(x) ?? 0];
  const rise = y[high] - y[low];
  const slope = rise / (x[high] - x[low]);
  return x.every((value, row) =>
    Number.isNaN(value)
      ? Number.isNaN(y[row])
      : Math.abs(y[low] + slope * (value - x[low]) - y[row]) < ROUNDING * Math.abs(rise),
  );
}

function describeRestating(added: Column, source: Column): Warning | null {
  if (!isNumeric(source)) return null;
  const [name, original] = [quote(added.name), quote(source.name)];
  const about = { code: 'restated', column: added.name, remedy: untick([source.name]) };
  if (!isNumeric(added)) {
    const message = `${name} is made from ${original}, and both are features, so each shows only what it adds to the other.`;
    return { ...about, message, note: true };
  }
  if (!isRescaled(added.values, source.values)) return null;
  const message = `${name} is ${original} on another scale. While both are features, a regression keeps ${original} and sets ${name} aside.`;
  return { ...about, message };
}

/** Features that a formula or bands made from one other feature alone. */
export function findRestated({ lineage = [] }: Table, features: Column[]): Warning[] {
  const featureOf = (name: string): Column | undefined => features.find((column) => column.name === name);
  return lineage.flatMap(({ name, isAdded, sources }) => {
    if (!isAdded || fileColumnsOf(lineage, [name]).length > 1) return [];
    const [added, source] = [featureOf(name), sources.map(featureOf).find(Boolean)];
    return (added && source && describeRestating(added, source)) ?? [];
  });
}
