import { greatest } from 'd3-array';
import { positionsWhere } from '../numerics/arrays/positions';
import { isMissing, type Column, type Table } from '../table/table';
import { countGroups, groupsOf } from './groups';
import { holdsWholeNumbers } from './weights';

const INDIVIDUAL =
  /^(patient|customer|client|subject|participant|person|user|member|account|household)[ _.-]?(id|no\.?|nr\.?|number|code|key|name)?$/i;
/** Without "ID" or the like, these may as well hold a balance, a size or a topic. */
const AMBIGUOUS = /^(account|household|member|person|subject)$/i;
/** A column with fewer values sorts individuals into kinds, and does not name them. */
export const FEWEST_INDIVIDUALS = 10;
/** Repeats in a smaller share of the rows cannot move a score much. */
export const FEWEST_REPEATS = 0.02;

export function isNamedForIndividuals(column: Column): boolean {
  if (column.kind === 'date' || !INDIVIDUAL.test(column.name)) return false;
  return column.kind !== 'number' || holdsWholeNumbers(column);
}

/** The column that surely names individuals with several rows, whom a model could recognise; of several, the finest. */
export function suggestGroup(table: Table, target: Column): string | null {
  const repeated = table.columns
    .filter((column) => column !== target && isNamedForIndividuals(column) && !AMBIGUOUS.test(column.name))
    .map((column) => {
      const groups = groupsOf(
        column,
        positionsWhere(table.rows, (row) => !isMissing(column, row)),
      );
      const individuals = countGroups(groups);
      return { name: column.name, individuals, repeats: groups.length - individuals };
    })
    .filter(
      ({ individuals, repeats }) =>
        individuals >= FEWEST_INDIVIDUALS && repeats >= FEWEST_REPEATS * table.rows,
    );
  return greatest(repeated, ({ individuals }) => individuals)?.name ?? null;
}
