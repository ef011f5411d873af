import { quote } from '../core/format';
import type { Warning } from '../core/problem';
import type { Task } from '../core/work/task';
import type { Table } from '../table/table';
import { findCountColumn } from '../task/count-column';

export function offerCounts(table: Table, task: Task): Warning[] {
  const column = task.weights ? undefined : findCountColumn(table, task.target);
  if (column === undefined || column === task.group) return [];
  return [
    {
      code: 'looks-like-counts',
      message: `${quote(column)} looks like the number of cases that each row stands for. Until it weights the rows, each counts once, and the results say nothing about those cases.`,
      remedy: {
        label: `Use ${quote(column)} as counts`,
        task: {
          weights: { column, as: 'counts' },
          features: task.features.filter((name) => name !== column),
        },
      },
    },
  ];
}
