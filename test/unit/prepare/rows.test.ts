import { expect, test } from 'vitest';
import { attemptNow } from '@shared/core/problem';
import { applySteps } from '@shared/prepare/apply';
import { accountForRows } from '@shared/present/report/methods';
import { summariseTable } from '@shared/present/table-summary';
import { summariseTask } from '@shared/present/task-summary';
import { selectDataset } from '@shared/task/dataset';
import { choicesFromFormat1 } from '../../../electron/engine/project/format/migrate-1-choices';
import { ignore, tableOf, taskFor } from '../support';

const filter = (column, test, value) => ({ do: 'filter', column, test, value });
const table = tableOf({
  town: ['Ely', 'Ely', 'Ely', 'Ely', 'Ely', 'Ely', 'Rye', 'RYE', null, null],
  x: [1, 1, 2, 3, null, 4, 5, 6, 7, 8],
  y: ['no', 'no', 'yes', 'yes', 'yes', null, 'yes', 'yes', 'yes', 'yes'],
});
const kept = (...steps) => applySteps(table, steps, ignore).rows;

test('letter case matters to a filter only where levels differ by it', () => {
  expect([
    kept(filter('town', 'is', 'ELY')),
    kept(filter('town', 'is not', 'ely')),
    kept(filter('town', 'is', 'RYE')),
  ]).toEqual([6, 4, 1]);
  expect(() => kept(filter('town', 'is', 'rye'))).toThrow(/“Rye” and “RYE” differ in letter case/);
});

test.each(['is', 'is not'])('“%s” with a level that does not exist is refused', (condition) => {
  expect(() => kept(filter('town', condition, 'Bath'))).toThrow(
    /no such level: “town” has “Ely”, “Rye” and “RYE”/,
  );
});

test('the report accounts for every row from the file to the fit', () => {
  const read = { ...table, warnings: [{ code: 'empty-rows', message: 'Skipped 1 empty row (line 4).' }] };
  const prepared = applySteps(read, [filter('town', 'is', 'Ely'), { do: 'distinct' }], ignore);
  const task = taskFor(prepared, { features: ['x'], missing: 'drop' });
  const summary = summariseTask(
    prepared,
    task,
    attemptNow(() => selectDataset(prepared, task)),
  );
  expect(accountForRows(summariseTable(prepared), summary)).toBe(
    'Skipped 1 empty row (line 4). Read 10 rows. The filter on “town” removed 4 rows, 2 of them for a blank. ' +
      'The step against copies removed 1 row. 1 row has no “y” and is left out. 1 row with a gap in “x” is left out. The other 3 are used.',
  );
});

test('a project of format 1 keeps the rows and the positive class that it had', () => {
  const migrate = (steps) => choicesFromFormat1({ steps, task: taskFor(table) }, table, ignore);
  const { work, table: noted } = migrate([
    filter('town', 'is not', 'ely'),
    filter('town', 'is not', 'Bath'),
    filter('town', 'is not', 'RYE'),
  ]);
  expect([kept(...work.steps), work.task.positive, noted.warnings.length]).toEqual([9, 'no', 2]);
  expect(migrate([filter('x', '>', '0'), filter('x', '<', '3')]).work.task.positive).toBe('yes');
});
