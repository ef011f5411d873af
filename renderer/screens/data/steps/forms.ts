import type { Component } from 'svelte';
import type { PreparingStep } from '@shared/core/work/step';
import type { ColumnSummary } from '@shared/present/table-summary';
import AppendFields from './AppendFields.svelte';
import BandsFields from './BandsFields.svelte';
import CutFields from './CutFields.svelte';
import FilterFields from './FilterFields.svelte';
import FormulaFields from './FormulaFields.svelte';
import JoinFields from './JoinFields.svelte';
import LogFields from './LogFields.svelte';
import MergeFields from './MergeFields.svelte';
import MissingFields from './MissingFields.svelte';
import RenameFields from './RenameFields.svelte';
import type { StepFields, StepFieldsProps } from './fields';

interface StepForm {
  title: string;
  help: string;
  /** The columns that it offers; absent where the step is not about one column. */
  takes?: (column: ColumnSummary) => boolean;
  width?: number;
  Fields: Component<StepFieldsProps, StepFields>;
}

const anyColumn = (): boolean => true;
const isNumber = ({ kind }: ColumnSummary): boolean => kind === 'number';

const FORMS = {
  formula: {
    title: 'Add a formula column',
    help: 'Compute a column as in a spreadsheet, such as debt / income.',
    width: 620,
    Fields: FormulaFields,
  },
  bands: {
    title: 'Add bands of a number',
    help: 'Group its values in a new column.',
    takes: isNumber,
    width: 680,
    Fields: BandsFields,
  },
  filter: {
    title: 'Filter rows',
    help: 'Keep only the rows that meet a condition.',
    takes: anyColumn,
    Fields: FilterFields,
  },
  merge: {
    title: 'Merge classes or levels',
    help: 'Treat several as one, such as stages 3 and 4.',
    takes: ({ kind, labels }) => kind !== 'text' && labels !== undefined,
    Fields: MergeFields,
  },
  missing: {
    title: 'Treat a number as missing',
    help: 'Blank a code such as -99 or 999 in one column.',
    takes: isNumber,
    Fields: MissingFields,
  },
  cut: {
    title: 'Cut a number into classes',
    help: 'Split a number column in two at a value.',
    takes: isNumber,
    Fields: CutFields,
  },
  log: {
    title: 'Take a logarithm',
    help: 'Tame a feature with a long tail, such as income.',
    takes: isNumber,
    Fields: LogFields,
  },
  rename: {
    title: 'Rename a column',
    help: 'Give it the name that charts and the report should show.',
    takes: anyColumn,
    Fields: RenameFields,
  },
  append: {
    title: 'Append rows from a file',
    help: 'Add the rows of a file with the same columns.',
    width: 540,
    Fields: AppendFields,
  },
  join: {
    title: 'Join columns from a file',
    help: 'Look up more columns by a key, such as an ID.',
    width: 540,
    Fields: JoinFields,
  },
} satisfies Partial<Record<PreparingStep['do'], StepForm>>;

export type StepFormName = keyof typeof FORMS;

/** The steps that have a dialog, in the order of the menu. */
export const STEP_FORMS: Record<StepFormName, StepForm> = FORMS;
