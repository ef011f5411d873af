import type { Work } from '../core/work/work';
import type { FurtherTables, Table } from '../table/table';

/** A work, with the tables that it was done on. */
export interface DoneWork {
  work: Work;
  asRead: Table;
  prepared: Table;
  further: FurtherTables;
}

/** From a name in the old table to that in the new one. What is gone has no entry. */
export type Names = Map<string, string>;
