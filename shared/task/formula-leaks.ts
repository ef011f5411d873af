import { formatList, quote } from '../core/format';
import { Problem } from '../core/problem';
import type { Task } from '../core/work/task';
import { fileColumnsOf } from '../prepare/lineage';
import type { Lineage, Table } from '../table/table';
import { untick } from './remedies';

/** The columns that a formula or bands tie to the target, each with the reason, as it follows the column's name. */
export function tiedToTarget(lineage: Lineage[] | undefined, target: string): Map<string, string> {
  const defining = lineage?.find(({ name }) => name === target)?.sources ?? [];
  const reasonFor = ({ name, sources }: Lineage): string | null => {
    if (name === target) return null;
    if (sources.includes(target)) return 'is made from the target';
    if (defining.includes(name)) return 'defines the target';
    return sources.some((source) => defining.includes(source))
      ? 'is made from what defines the target'
      : null;
  };
  return new Map(
    lineage?.flatMap((column) => {
      const reason = reasonFor(column);
      return reason === null ? [] : [[column.name, reason] as const];
    }),
  );
}

/**
 * Refuses features that hold the target, or all that it is computed from. A part of that may be fair, as last year's
 * sales are where the target is whether sales fell, so the check before fitting only warns of it.
 */
export function refuseFormulaLeaks({ lineage = [] }: Table, task: Task): void {
  const reasons = tiedToTarget(lineage, task.target);
  const tied = task.features.filter((name) => reasons.has(name) && name !== task.group);
  if (tied.length === 0) return;
  const known = fileColumnsOf(lineage, tied);
  if (!fileColumnsOf(lineage, [task.target]).every((name) => known.includes(name))) return;
  const causes = formatList(tied.map((name) => `${quote(name)} ${reasons.get(name)}`));
  throw new Problem('formula-leak', `${causes}, so a model would be handed the answer.`, untick(tied));
}
