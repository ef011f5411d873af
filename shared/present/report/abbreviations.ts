import { sort, zip } from 'd3-array';
import { shortNames } from '../../core/short-names';
import type { ReportSnapshot } from './snapshot';
const LONGEST_NAME = 48;

/** Every text within the value, changed. */
function mapTexts<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === 'string') return change(value) as Value;
  if (Array.isArray(value)) return value.map((item: unknown) => mapTexts(item, change)) as Value;
  if (value === null || typeof value !== 'object' || Object.getPrototypeOf(value) !== Object.prototype)
    return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key, mapTexts(inner, change)]),
  ) as Value;
}

/** The report with its long names of columns, levels and classes shortened alike in every sentence, table and chart. */
export function abbreviated(snapshot: Omit<ReportSnapshot, 'abbreviations'>): ReportSnapshot {
  const { table, task, options } = snapshot;
  const used = new Set([task.target, ...task.features]);
  const columns = table.columns.filter(({ name }) => used.has(name));
  const levels = columns.flatMap(({ labels }) => labels?.commonest.map(({ name }) => name) ?? []);
  const names = [...new Set([...used, ...task.classes, ...levels])];
  const pairs = zip(names, shortNames(names, LONGEST_NAME)).filter(([name, short]) => name !== short);
  const longestFirst = sort(pairs, ([name]) => -name.length);
  const shorten = (text: string): string =>
    text.length <= LONGEST_NAME
      ? text
      : longestFirst.reduce((shorter, [name, short]) => shorter.replaceAll(name, () => short), text);
  return {
    ...(pairs.length > 0 ? mapTexts(snapshot, shorten) : snapshot),
    options,
    abbreviations: pairs.map(([name, short]) => [short, name]),
  };
}
