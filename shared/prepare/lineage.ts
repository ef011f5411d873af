import type { PreparingStep } from '../core/work/step';
import type { Lineage, Table } from '../table/table';
import { broughtByStep, outputOfStep, readByStep } from './kinds';

/** Of columns as they were read. */
function firstLineage(names: string[]): Lineage[] {
  return names.map((name) => ({ name, firstName: name, isAdded: false, sources: [] }));
}

export function lineageOf({
  columns,
  lineage,
}: Pick<Table, 'lineage'> & { columns: { name: string }[] }): Lineage[] {
  return lineage ?? firstLineage(columns.map(({ name }) => name));
}

export function lineageAfter(lineage: Lineage[], step: PreparingStep): Lineage[] {
  const output = outputOfStep(step);
  if (!output) return [...lineage, ...firstLineage(broughtByStep(step))];
  const { name, replaces } = output;
  if (replaces !== undefined) {
    const rename = (old: string): string => (old === replaces ? name : old);
    return lineage.map((column) => ({
      ...column,
      name: rename(column.name),
      sources: column.sources.map(rename),
    }));
  }
  const reads = readByStep(step);
  const sources = lineage
    .filter((column) => reads.includes(column.name))
    .flatMap((column) => [...column.sources, column.name]);
  return [...lineage, { name, firstName: name, isAdded: true, sources: [...new Set(sources)] }];
}

/** The file's own columns behind these prepared ones, under the file's names and in its order. */
export function fileColumnsOf(lineage: Lineage[], names: string[]): string[] {
  const wanted = new Set(names);
  const needed = new Set(
    lineage.flatMap(({ name, sources }) => (wanted.has(name) ? [name, ...sources] : [])),
  );
  return lineage
    .filter(({ name, isAdded }) => !isAdded && needed.has(name))
    .map(({ firstName }) => firstName);
}

/** The columns that must be there before the steps, for these to be there after them. */
export function columnsNeeded(steps: readonly PreparingStep[], names: string[]): Set<string> {
  const needed = new Set(names);
  for (const step of steps.toReversed()) {
    const made = [outputOfStep(step)?.name ?? [], broughtByStep(step)]
      .flat()
      .filter((name) => needed.delete(name));
    if (made.length > 0) for (const name of readByStep(step)) needed.add(name);
  }
  return needed;
}
