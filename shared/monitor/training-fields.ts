import type { PreparingStep } from '../core/work/step';
import type { Task } from '../core/work/task';
import { inputFields as findInputFields, joinedInputFields, type InputField } from '../predict/inputs';
import { readByStep } from '../prepare/kinds';
import { columnsNeeded } from '../prepare/lineage';
import { isNumeric, type FurtherTables, type Table } from '../table/table';

/** The training file's columns, as a new file's are matched with them. */
export interface TrainingFields {
  own: InputField[];
  /** With the joined columns too, where the task reads any. */
  joined: InputField[] | null;
  /** The names of those that the target is made from. */
  outcome: string[];
}

/** `asRead` has the rows of every appended file. */
export function trainingFields(
  asRead: Table,
  steps: PreparingStep[],
  further: FurtherTables,
  { target, features }: Task,
  poll: () => void,
): TrainingFields {
  const needed = columnsNeeded(steps, [target]);
  const read = steps.flatMap((step) => (step.do === 'rename' ? [] : readByStep(step)));
  // An outcome of 0 and 1 is read as labels, so that yes and no match it.
  const isYesOrNo = ({ name, isBinary }: InputField): boolean =>
    isBinary === true && needed.has(name) && ![name, target].some((one) => read.includes(one));
  const own = asRead.columns.map((column): InputField => {
    const [field] = findInputFields({ ...asRead, columns: [column] }, [], [column.name], poll);
    if (isYesOrNo(field)) return { ...field, kind: 'category', levels: ['0', '1'] };
    return isNumeric(column) ? field : { ...field, levels: column.levels };
  });
  const brought = joinedInputFields(asRead, steps, features, further, poll)?.filter(
    (field) => !own.some(({ name }) => name === field.name),
  );
  return {
    own,
    joined: brought ? [...own, ...brought] : null,
    outcome: own.map(({ name }) => name).filter((name) => needed.has(name)),
  };
}
