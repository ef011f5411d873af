import { quoteList } from '../../core/format';
import type { StepOf } from '../../core/work/step';
import { positionsWhere } from '../../numerics/arrays/positions';
import type { Column, Table } from '../../table/table';
import { firstCopies } from '../copies';
import { everyRow, keepRows } from '../rows';
import type { StepKind } from '../step-kind';

/** An added column only restates others: what is computed from an ID differs just as the ID does. */
export function comparedColumns({ columns, lineage }: Table, ignoring: string[]): Column[] {
  return columns.filter(({ name }, at) => !ignoring.includes(name) && !lineage?.[at].isAdded);
}

export const distinctStep: StepKind<StepOf<'distinct'>> = {
  describe({ ignoring }) {
    const apart = ignoring?.length ? `, apart from ${quoteList(ignoring)}` : '';
    return `Remove rows that repeat an earlier one${apart}.`;
  },
  reads: ({ ignoring = [] }) => ignoring,
  renameReads: (step, rename) => (step.ignoring ? { ...step, ignoring: step.ignoring.map(rename) } : step),
  apply(table, { ignoring = [] }, poll) {
    const first = firstCopies(comparedColumns(table, ignoring), everyRow(table), poll);
    return {
      table: keepRows(
        table,
        positionsWhere(table.rows, (row) => first[row] === row),
        poll,
      ),
    };
  },
};
