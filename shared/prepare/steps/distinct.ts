import { quoteList } from '../../core/format';
import type { StepOf } from '../../core/work/step';
import { positionsWhere } from '../../numerics/arrays/positions';
import { firstCopies } from '../copies';
import { everyRow, keepRows } from '../rows';
import type { StepKind } from '../step-kind';

export const distinctStep: StepKind<StepOf<'distinct'>> = {
  describe({ ignoring }) {
    const apart = ignoring?.length ? `, apart from ${quoteList(ignoring)}` : '';
    return `Remove rows that repeat an earlier one${apart}.`;
  },
  reads: ({ ignoring = [] }) => ignoring,
  renameReads: (step, rename) => (step.ignoring ? { ...step, ignoring: step.ignoring.map(rename) } : step),
  apply(table, { ignoring = [] }, poll) {
    // What is computed from an ID differs just as the ID does.
    const computed = table.lineage?.filter(({ isAdded }) => isAdded).map(({ name }) => name) ?? [];
    const compared = table.columns.filter(({ name }) => !ignoring.includes(name) && !computed.includes(name));
    const first = firstCopies(compared, everyRow(table), poll);
    return {
      table: keepRows(
        table,
        positionsWhere(table.rows, (row) => first[row] === row),
        poll,
      ),
    };
  },
};
