import { Problem } from '../core/problem';
import type { PreparingStep } from '../core/work/step';
import type { FurtherTables, Table } from '../table/table';

/** The one column that a step changes or adds. */
export interface StepOutput {
  name: string;
  /** The column whose place it takes; without one, it is added at the end. */
  replaces?: string;
  /** It holds just the cells of the column that it replaces. */
  keepsCells?: true;
}

export interface AppliedStep {
  table: Table;
  /** The rows that it removed for a blank. */
  blank?: number;
  note?: string;
  /** The rows whose key found no match. */
  unmatched?: Int32Array;
}

/** All that the rest of Sepal knows about one kind of step. A failure is a `StepRefusal` that gives just the cause. */
export interface StepKind<Step extends PreparingStep> {
  describe(step: Step): string;
  reads(step: Step): string[];
  /** The step with the columns that it reads under other names. */
  renameReads(step: Step, rename: (name: string) => string): Step;
  /** The columns that it takes from a further source. They count as a file's own, and not as computed. */
  brings?(step: Step): string[];
  /** New rows to predict skip a step that has neither this nor `brings`, as one that removes or adds rows. */
  output?(step: Step): StepOutput;
  /** Takes any rows. */
  apply(table: Table, step: Step, poll: () => void, further: FurtherTables): AppliedStep;
  /** Refuses what is a mistake on the table that the step is chosen for, though not on new rows to predict. */
  check?(before: Table, step: Step, applied: AppliedStep): void;
}

export class StepRefusal extends Problem {}

/** For a step that reads its `column` alone. */
export const READS_ONE_COLUMN = {
  reads: ({ column }: { column: string }): string[] => [column],
  renameReads: <Step extends { column: string }>(step: Step, rename: (name: string) => string): Step => ({
    ...step,
    column: rename(step.column),
  }),
};
