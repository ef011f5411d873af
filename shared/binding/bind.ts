import { quote } from '../core/format';
import type { ReadingOptions } from '../core/work/reading';
import type { TableFile } from '../core/work/source';
import { defaultTitle, type Work } from '../core/work/work';
import { applySteps } from '../prepare/apply';
import { columnsByName, isFreeText, type Table } from '../table/table';
import { findColumn } from '../task/dataset';
import { hasTarget, NO_TARGET, suggestTask } from '../task/suggest';
import { ChangeList, type Answer, type Change } from './change';
import { bindColumns } from './columns';
import type { DoneWork, Names } from './done-work';
import { bindLevels } from './levels';
import { bindModel, withoutRecalibrations } from './models';
import { bindSteps } from './steps';
import { bindTask, type Successor } from './task';
import { bindTestTable } from './test-table';

/** The file that is to take the table's place. */
export interface NewTable extends TableFile {
  /** As `reading` gave it. */
  first: Table;
  /** As `boundReading` gives it. */
  asRead: Table;
}

export interface Bound {
  work: Work;
  /** Of the files' own columns. */
  columnNames: Names;
  classNames: Names;
}

export interface Binding {
  changes: Change[];
  /** Null while a change lacks the answer that it needs. */
  bound: Bound | null;
}

/** How to read the file, once its columns are known: a kind that was chosen goes by its column's name. */
export function boundReading(
  before: DoneWork,
  { first, reading }: Pick<NewTable, 'first' | 'reading'>,
  answers: Answer[],
  poll: () => void,
): ReadingOptions {
  return bindColumns(before, first, reading, new ChangeList(answers), poll).reading;
}

/** Answers with those that are to be features. */
function bindNewColumns(asRead: Table, fileNames: Names, list: ChangeList): string[] {
  const known = new Set(fileNames.values());
  return asRead.columns
    .filter((column) => {
      if (known.has(column.name)) return false;
      const choices = isFreeText(column)
        ? []
        : [{ do: 'add' as const, what: column.name, label: 'Use it as a feature' }];
      return (
        list.ask('new-column', `${quote(column.name)} is a new column.`, choices, 'Leave it out') !==
        undefined
      );
    })
    .map(({ name }) => name);
}

/** Puts a new table under the same reading, steps, task, models and report, and lists all that differs. */
export function bind(before: DoneWork, file: NewTable, answers: Answer[], poll: () => void): Binding {
  const list = new ChangeList(answers);
  const { work: old, further } = before;
  const { names: columnNames, reading } = bindColumns(before, file.first, file.reading, list, poll);

  const added = bindNewColumns(file.asRead, columnNames, list);

  const { steps, prepared: unmerged, names } = bindSteps(before, file.asRead, columnNames, list, poll);
  const successorIn = (table: Table): Successor => {
    const byName = columnsByName(table);
    return (name) => byName.get(names.get(name) ?? '');
  };
  const unmergedOf = successorIn(unmerged);
  const merges = old.task.features.flatMap((name) => {
    poll();
    const now = unmergedOf(name);
    return now ? bindLevels(findColumn(before.prepared, name), now, list) : [];
  });
  const prepared = applySteps(unmerged, merges, poll, further);

  const successor = successorIn(prepared);
  const found = hasTarget(old.task)
    ? bindTask(before, prepared, successor, added, list)
    : { task: suggestTask(prepared, NO_TARGET), classNames: new Map<string, string>() };
  const models = withoutRecalibrations(old.models, list).map((model) => bindModel(model, successor, list));
  if (!found) return { changes: list.changes, bound: null };
  const analysis = { steps: [...steps, ...merges], task: found.task };
  const test = bindTestTable(before, file.asRead, columnNames, analysis, list, poll);
  for (const { code, message, note } of file.asRead.warnings)
    if (!note && !old.accepted?.includes(message)) list.note(code, message);
  const isUntitled = old.report.title === defaultTitle(old.source);
  const report = isUntitled ? { ...old.report, title: defaultTitle(file.source) } : old.report;
  const work = { ...old, ...analysis, source: file.source, reading, models, test, report };
  return {
    changes: list.changes,
    bound: list.hasOpen ? null : { work, columnNames, classNames: found.classNames },
  };
}
