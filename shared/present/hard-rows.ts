import { formatCount } from '../core/format';
import type { Table } from '../table/table';
import { oncePerRow } from '../task/weights';
import type { Result } from '../validation/result';
import type { GridPage } from './grid';
import { viewRow } from './rows';

export const HARD_ROWS_PAGE = 10;
const MOST_COLUMNS = 20;

/** A page of the scored rows at `places`, with what each model predicted and then the table's own cells. */
export function listHardRows(
  table: Table,
  { scored, scoredRows }: Result,
  models: { name: string }[],
  predicted: Int32Array[],
  places: Int32Array,
  start: number,
): GridPage {
  const columns = table.columns.slice(0, MOST_COLUMNS);
  const listed = oncePerRow(places, scoredRows);
  const rows = Array.from(listed.subarray(start, start + HARD_ROWS_PAGE), (place) => {
    const { number, cells } = viewRow(table, columns, scoredRows[place]);
    const truth = scored.truth[place];
    const verdicts = predicted.map((own) =>
      own[place] === truth ? '✓' : (scored.classes.at(own[place]) ?? 'undecided'),
    );
    return [
      formatCount(number),
      scored.classes[truth],
      ...verdicts,
      ...cells.map((cell) => cell ?? 'missing'),
    ];
  });
  return {
    grid: {
      head: ['Row', 'True class', ...[...models, ...columns].map(({ name }) => name)],
      rows,
      nameColumns: 2,
    },
    total: listed.length,
  };
}
