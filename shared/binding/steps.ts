import { quote, quoteList } from '../core/format';
import { Problem } from '../core/problem';
import type { PreparingStep, StepOf } from '../core/work/step';
import { holdsRowsOf } from '../monitor/shared-rows';
import { applySteps } from '../prepare/apply';
import { broughtByStep, describeStep, kindOfStep, outputOfStep, readByStep } from '../prepare/kinds';
import { matchColumnNames, matchColumns } from '../table/matching';
import { columnNamed, namesOf, type Table } from '../table/table';
import type { ChangeList, Choice } from './change';
import { underOldNames, type DoneWork, type Names } from './done-work';
import { levelsOf, matchLevels } from './levels';

interface Applied {
  step: PreparingStep;
  table: Table;
}

const STEP_CODES: Partial<Record<PreparingStep['do'], string>> = {
  formula: 'formula-misfit',
  join: 'join-misfit',
};
const codeOf = (step: PreparingStep): string => STEP_CODES[step.do] ?? 'step-misfit';

/** Removing repeats names only the columns that it ignores, and can do without those. */
export function neededByStep(step: PreparingStep): string[] {
  return step.do === 'distinct' ? [] : readByStep(step);
}

/** The step under the new names of its columns and levels. */
function respell(step: PreparingStep, names: Names, table: Table): PreparingStep {
  if (step.do === 'distinct' && step.ignoring)
    return { ...step, ignoring: step.ignoring.flatMap((name) => names.get(name) ?? []) };
  const renamed = kindOfStep(step).renameReads(step, (name) => names.get(name) ?? name);
  if (renamed.do !== 'merge' && !(renamed.do === 'filter' && ['is', 'is not'].includes(renamed.test)))
    return renamed;
  const column = columnNamed(table, renamed.column);
  const levels = column ? levelsOf(column) : [];
  if (renamed.do === 'filter')
    return { ...renamed, value: matchLevels([renamed.value], levels).get(renamed.value) ?? renamed.value };
  const spellings = matchLevels(renamed.levels, levels);
  // The old spellings stay, for the rows of a later file.
  return { ...renamed, levels: [...new Set([...renamed.levels, ...spellings.values()])] };
}

/** Whether the appended file's rows stay. They would be blank in a column that it knows by another name. */
function keepsAppending(
  { work, asRead, further }: DoneWork,
  table: Table,
  { file }: StepOf<'append'>,
  place: number,
  names: Names,
  list: ChangeList,
  poll: () => void,
): boolean {
  const what = String(place + 1);
  if (holdsRowsOf(underOldNames(table, names), further[file.source.id], work, poll)) {
    const message = `The new table holds the rows of ${quote(file.source.name)} already, which step ${what} appends.`;
    const keep: Choice = { do: 'keep-step', what, label: 'Append them again' };
    return list.ask('file-repeated', message, [keep], 'Remove the step') === keep;
  }
  const own = namesOf(further[file.source.id]);
  const was = matchColumns(asRead.columns, own);
  const now = matchColumnNames(
    namesOf(asRead).map((name) => names.get(name) ?? name),
    own,
  );
  const lost = asRead.columns.flatMap(({ name }, at) =>
    was[at] !== undefined && now[at] === undefined ? (names.get(name) ?? []) : [],
  );
  const drop: Choice = { do: 'drop-step', what, label: 'Remove the step' };
  const message = `Step ${what} still appends the rows of ${quote(file.source.name)}`;
  const answer =
    lost.length === 0
      ? list.ask('file-kept', `${message}.`, [drop], 'Keep them')
      : list.ask('step-misfit', `${message}, which would be blank in ${quoteList(lost)}.`, [
          { do: 'keep-step', what, label: 'Keep them' },
          drop,
        ]);
  return answer !== drop;
}

/** Null where the step is left out. */
function applyOrAsk(
  { further }: DoneWork,
  table: Table,
  step: PreparingStep,
  place: number,
  list: ChangeList,
  poll: () => void,
): Applied | null {
  try {
    return { step, table: applySteps(table, [step], poll, further) };
  } catch (error) {
    if (!(error instanceof Problem) || error.code === 'cancelled') throw error;
    const what = String(place + 1);
    const { remedy } = error;
    const mending: Choice[] = remedy?.step ? [{ do: 'mend-step', what, label: remedy.label }] : [];
    const message = error.message.replace(/^This step/, `Step ${what}`);
    const answer = list.ask(codeOf(step), message, [
      ...mending,
      { do: 'drop-step', what, label: 'Remove the step' },
    ]);
    return answer?.do === 'mend-step' && remedy?.step
      ? { step: remedy.step, table: applySteps(table, [remedy.step], poll, further) }
      : null;
  }
}

/** Has `names` follow the columns through a step, which is `now` in the new work or else left out. */
function passStep(names: Names, was: PreparingStep, now: PreparingStep | undefined): void {
  if (now) for (const name of broughtByStep(was)) names.set(name, name);
  const output = outputOfStep(was);
  if (!output) return;
  const replaced = output.replaces === undefined ? undefined : names.get(output.replaces);
  if (output.replaces !== undefined) names.delete(output.replaces);
  // A column stands in for itself under another name, but never for its logarithm.
  const standIn = output.keepsCells || output.name === output.replaces ? replaced : undefined;
  const name = now ? outputOfStep(now)?.name : standIn;
  if (name !== undefined) names.set(output.name, name);
}

const withoutNumbers = (text = ''): string => text.replace(/[\d,]+/g, '');

/** Applies the steps that still fit. The `names` that it answers with are those of the prepared tables. */
export function bindSteps(
  before: DoneWork,
  asRead: Table,
  fileNames: Names,
  list: ChangeList,
  poll: () => void,
): { steps: PreparingStep[]; prepared: Table; names: Names } {
  const names = new Map(fileNames);
  const steps: PreparingStep[] = [];
  let prepared = asRead;

  function bindStep(step: PreparingStep, place: number): Applied | null {
    const lacking = neededByStep(step).filter((name) => !names.has(name));
    if (lacking.length > 0) {
      list.note(
        codeOf(step),
        `Without ${quoteList(lacking)}, step ${place + 1} is removed: ${describeStep(step)}`,
      );
      return null;
    }
    if (step.do === 'append' && !keepsAppending(before, asRead, step, place, names, list, poll)) return null;
    const respelled = respell(step, names, prepared);
    // The new file already has the name that the step gave.
    if (respelled.do === 'rename' && respelled.name === respelled.column) return null;
    const applied = applyOrAsk(before, prepared, respelled, place, list, poll);
    const note = applied?.table.removals?.at(-1)?.note;
    if (note && step.do === 'join')
      list.note('file-kept', `Step ${place + 1} still joins ${quote(step.file.source.name)}. ${note}`);
    if (
      note &&
      step.do === 'formula' &&
      withoutNumbers(note) !== withoutNumbers(before.prepared.removals?.[place].note)
    )
      list.note('formula-note', `In ${quote(step.name)}: ${note}`);
    return applied;
  }

  before.work.steps.forEach((step, place) => {
    const applied = bindStep(step, place);
    passStep(names, step, applied?.step);
    if (!applied) return;
    steps.push(applied.step);
    prepared = applied.table;
  });
  return { steps, prepared, names };
}
