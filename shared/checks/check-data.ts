import { quote } from '../core/format';
import type { Warning } from '../core/problem';
import type { Task } from '../core/work/task';
import type { Table } from '../table/table';
import { findColumn, type Dataset } from '../task/dataset';
import { untick } from '../task/remedies';
import { suggestWeights } from '../task/weight-column';
import { findCategoryCodes } from './category-codes';
import { findDuplicates } from './duplicates';
import { describeId, isId } from './ids';
import { leakageFinder } from './leakage';
import { findMissingCodes } from './missing-codes';
import { findRareClasses } from './rare-classes';
import { findRepeatedId } from './repeated-id';
import { findRestated } from './restated';
import { findUnusable } from './unusable';
import { offerWeights } from './weights';

/** The check before fitting: what would spoil a result, warnings before notes. A column is named for one reason. */
export function checkData(table: Table, task: Task, dataset: Dataset, poll: () => void): Warning[] {
  const ids = table.columns.filter((column) => {
    poll();
    return column.name !== task.target && isId(column, table);
  });
  const evidenceAgainst = leakageFinder(table, task, dataset, poll);
  const repeated = findRepeatedId(table, task, dataset, poll);
  const suggested = task.weights ? undefined : suggestWeights(table, task.target);
  const offered = suggested && suggested.column !== task.group ? suggested : undefined;
  const warnings = [offered && offerWeights(offered), repeated?.warning];
  const sound = dataset.features.filter((column) => {
    const { name } = column;
    if (name === repeated?.name && !repeated.warning.note) return false;
    const about = { column: name, remedy: untick([name]) };
    if (ids.some((id) => id.name === name)) {
      warnings.push({ code: 'id-feature', message: describeId(column, dataset), ...about });
      return false;
    }
    const evidence = evidenceAgainst(column);
    if (evidence === null) return true;
    const message = `${quote(name)} gives the class away: ${evidence}. Unless it is known before the class is, the scores will be too good.`;
    warnings.push({ code: 'gives-class-away', message, ...about });
    return false;
  });
  const miscoded = sound.map((column) => {
    poll();
    return findMissingCodes(column) ?? findCategoryCodes(column, dataset);
  });
  return [
    ...warnings,
    findMissingCodes(findColumn(table, task.target)),
    ...miscoded,
    ...findRestated(table, sound),
    ...findRareClasses(task, dataset),
    // Each weighted row stands for cases of its own, and a survey gives people who are alike the same weight.
    ...((task.weights ?? offered) ? [] : findDuplicates(table, dataset, ids, poll)),
    ...findUnusable(dataset, sound, poll),
  ]
    .flatMap((warning) => warning ?? [])
    .sort((a, b) => Number(a.note ?? false) - Number(b.note ?? false));
}
