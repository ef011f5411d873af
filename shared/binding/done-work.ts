import type { Work } from '../core/work/work';
import { columnsByName, type FurtherTables, type Table } from '../table/table';

/** A work, with the tables that it was done on. */
export interface DoneWork {
  work: Work;
  asRead: Table;
  prepared: Table;
  further: FurtherTables;
}

/** From a name in the old table to that in the new one. What is gone has no entry. */
export type Names = Map<string, string>;

/** The new table's columns that the old one had, under the names that they had there. */
export function underOldNames(table: Table, names: Names): Table {
  const byName = columnsByName(table);
  const columns = [...names].flatMap(([was, now]) => {
    const column = byName.get(now);
    return column ? { ...column, name: was } : [];
  });
  return { ...table, columns, lineage: undefined, removals: undefined };
}
