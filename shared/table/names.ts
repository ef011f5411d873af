import { formatList, quote } from '../core/format';
import type { Warning } from '../core/problem';
import type { ReadingOptions } from '../core/work/reading';
import type { Layout } from './source';

/** Distinct, non-empty names. A name that the file has once is never changed or given to another column. */
export function nameColumns({ header, headerRow }: Layout): string[] {
  const typed = header.map((cell) => cell.replace(/\s+/g, ' '));
  const taken = new Set(typed);
  const lastSuffix = new Map<string, number>();
  return typed.map((name, index) => {
    if (name && !lastSuffix.has(name)) {
      lastSuffix.set(name, 1);
      return name;
    }
    const stem = name || (index === 0 && headerRow > 0 ? 'row_name' : `column_${index + 1}`);
    let [fresh, suffix] = [stem, lastSuffix.get(stem) ?? 1];
    while (taken.has(fresh)) fresh = `${stem}_${++suffix}`;
    if (name) lastSuffix.set(stem, suffix);
    taken.add(fresh);
    return fresh;
  });
}

/** The layout with the names that the reading gives in place of the file's. */
export function withChosenNames(layout: Layout, { names }: ReadingOptions): Layout {
  if (!names) return layout;
  const header = nameColumns(layout).map(
    (own, index) => names.find(({ column }) => column === own)?.name ?? layout.header[index],
  );
  return { ...layout, header };
}

/** Says which of the `kept` columns had no name, or the name of another. */
export function describeRenaming({ header, headerRow }: Layout, names: string[], kept: number[]): Warning[] {
  const changes = kept
    .filter((index) => names[index] !== header[index].replace(/\s+/g, ' '))
    .map((index) => {
      const was = header[index] ? `another ${quote(header[index])}` : 'no name';
      return `column ${index + 1} (${was}) is now ${quote(names[index])}`;
    });
  if (headerRow === 0 || changes.length === 0) return [];
  const message = `Each column needs a name of its own: ${formatList(changes)}.`;
  return [{ code: 'renamed-columns', message, note: true }];
}
