import { quote } from '../core/format';
import type { Warning } from '../core/problem';
import type { Task } from '../core/work/task';
import type { Table } from '../table/table';
import { findColumn, type Dataset } from '../task/dataset';
import { untick } from '../task/remedies';
import { findCategoryCodes } from './category-codes';
import { offerCounts } from './counts';
import { findDuplicates } from './duplicates';
import { describeId, isId } from './ids';
import { leakageFinder } from './leakage';
import { findMissingCodes } from './missing-codes';
import { findRareClasses } from './rare-classes';
import { findRepeatedId } from './repeated-id';
import { findUnusable } from './unusable';

/** The check before fitting: what would spoil a result, warnings before notes. A column is named for one reason. */
export function checkData(table: Table, task: Task, dataset: Dataset, poll: () => void): Warning[] {
  const ids = table.columns.filter((column) => {
    poll();
    return column.name !== task.target && isId(column, table);
  });
  const evidenceAgainst = leakageFinder(table, task, dataset, poll);
  const repeated = findRepeatedId(table, task, dataset, poll);
  const warnings: Warning[] = [...offerCounts(table, task), ...(repeated ? [repeated.warning] : [])];
  const sound = dataset.features.filter((column) => {
    if (column.name === repeated?.name && !repeated.warning.note) return false;
    const remedy = (): Warning['remedy'] => untick(task, [column.name]);
    if (ids.some(({ name }) => name === column.name)) {
      warnings.push({ code: 'id-feature', message: describeId(column, dataset), remedy: remedy() });
      return false;
    }
    const evidence = evidenceAgainst(column);
    if (evidence === null) return true;
    const message = `${quote(column.name)} gives the class away: ${evidence}. Unless it is known before the class is, the scores will be too good.`;
    warnings.push({ code: 'gives-class-away', message, remedy: remedy() });
    return false;
  });
  const miscoded = sound.map((column) => {
    poll();
    return findMissingCodes(column) ?? findCategoryCodes(column, dataset);
  });
  warnings.push(
    ...[findMissingCodes(findColumn(table, task.target)), ...miscoded].filter((warning) => warning !== null),
    ...findRareClasses(task, dataset),
    // Rows that their counts repeat are cases of their own, and no copies.
    ...(task.weights?.as === 'counts' ? [] : findDuplicates(table, dataset, ids, poll)),
    ...findUnusable(task, dataset, sound, poll),
  );
  return warnings.sort((a, b) => Number(a.note ?? false) - Number(b.note ?? false));
}
