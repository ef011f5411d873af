import { formatCount, plural, quote } from '../core/format';
import type { Warning } from '../core/problem';
import type { Task } from '../core/work/task';
import type { Column, Table } from '../table/table';
import type { Dataset } from '../task/dataset';
import { inSeveralFolds, NEVER_HELD_OUT } from '../task/folds';
import { countGroups, groupsOf } from '../task/groups';
import { FEWEST_INDIVIDUALS, FEWEST_REPEATS, isNamedForIndividuals } from '../task/individuals';
import { looksLikeId } from '../task/suggest';

function mayNameIndividuals(column: Column, rows: number): boolean {
  return isNamedForIndividuals(column) || looksLikeId(column, rows);
}

/** The held-out rows, and those of them whose ID is also among the rows that their model trains on. */
function countKnown(groups: Int32Array, foldOf: Int32Array): { tested: number; known: number } {
  const straddles = inSeveralFolds(groups, foldOf);
  const tested = groups.filter((_, at) => foldOf[at] !== NEVER_HELD_OUT);
  return { tested: tested.length, known: tested.reduce((sum, group) => sum + straddles[group], 0) };
}

/** The ID to group by: of those that would flatter the scores, the one with the most values. */
export function findRepeatedId(
  table: Table,
  task: Task,
  { rows, foldOf, validation }: Dataset,
  poll: () => void,
): { name: string; warning: Warning } | null {
  if (task.group !== null || validation.plan === 'none') return null;
  // An ID does not repeat just because its row has a count.
  const tableRows = rows.filter((row, at) => row !== rows[at - 1]).length;
  const repeated = table.columns.flatMap((column) => {
    poll();
    if (
      column.name === task.target ||
      column.name === task.weights?.column ||
      !mayNameIndividuals(column, table.rows)
    )
      return [];
    const groups = groupsOf(column, rows);
    const [values, { tested, known }] = [countGroups(groups), countKnown(groups, foldOf)];
    if (values < FEWEST_INDIVIDUALS || values >= tableRows || known === 0) return [];
    return [{ name: column.name, values, known, slight: known < FEWEST_REPEATS * tested }];
  });
  const worst = repeated.sort((a, b) => Number(a.slight) - Number(b.slight) || b.values - a.values).at(0);
  if (!worst) return null;
  const { name, values, known, slight } = worst;
  const found = `${quote(name)} looks like an ID, and repeats: ${formatCount(values)} values in ${plural(rows.length, 'row')}. ${plural(known, 'held-out row shares', 'held-out rows share')} one with a training row`;
  const warning: Warning = {
    code: 'repeated-id',
    message: slight ? `${found}.` : `${found}, so a model can score well by recognising them.`,
    remedy: {
      label: `Group by ${quote(name)}`,
      task: { group: name },
      leaveOut: { features: [name] },
    },
    ...(slight && { note: true }),
  };
  return { name, warning };
}
