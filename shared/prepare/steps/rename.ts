import { quote } from '../../core/format';
import type { StepOf } from '../../core/work/step';
import { changeColumn } from '../columns';
import { READS_ONE_COLUMN, type StepKind } from '../step-kind';

export const renameStep: StepKind<StepOf<'rename'>> = {
  ...READS_ONE_COLUMN,
  describe: ({ column, name }) => `Rename ${quote(column)} to ${quote(name)}.`,
  output: ({ column, name }) => ({ name, replaces: column, keepsCells: true }),
  apply: (table, { column, name }) => changeColumn(table, column, (renamed) => ({ ...renamed, name })),
};
