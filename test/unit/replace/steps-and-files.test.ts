import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { unwrap } from '@shared/core/problem';
import { loans } from '../../loans';
import { model, sourceOf, startEngine } from '../engine/support';
import { each, LOG, NEW, OLD, onLoans, renamed } from './support';

describe('steps', () => {
  test('one that cannot be applied is asked about, with its remedy', async () => {
    const { codes, replace } = await onLoans({
      steps: [{ do: 'filter', column: 'home', test: 'is not', value: 'free' }, LOG],
    });
    const rows = each((row, at) => ({ home: at % 2 ? 'own' : 'rent', income: at ? row.income : 0 }));
    expect((await codes(rows)).filter((code) => code.endsWith('?'))).toEqual([
      'step-misfit?',
      'step-misfit?',
    ]);
    const { steps, task } = await replace(rows, 'drop-step 1', 'mend-step 2');
    expect([steps, task.features[0]]).toEqual([[{ ...LOG, plusOne: true }], 'log(1 + income)']);
  });

  test('a join follows its key, and an append says where it would be blank', async () => {
    const homes = ['own', 'rent', 'free'].map((home, risk) => ({ home, risk }));
    const { codes, replace } = await onLoans({
      steps: [
        (file) => ({ do: 'append', file: file(loans(900, 920)) }),
        (file) => ({
          do: 'join',
          file: file(homes),
          keys: [{ column: 'home', other: 'home' }],
          columns: [{ other: 'risk', name: 'risk' }],
        }),
      ],
    });
    expect(await codes(NEW)).toEqual(['file-kept', 'file-kept']);
    expect(
      await codes(
        each(({ home }) => ({ home: `${home}s` })),
        'drop-step 1',
      ),
    ).toContain('join-misfit?');
    const rows = renamed({ home: 'housing' });
    expect(await codes(rows, 'rename home=housing')).toEqual(['column-renamed', 'step-misfit?', 'file-kept']);
    expect((await replace(rows, 'rename home=housing', 'drop-step 1')).steps).toMatchObject([
      { keys: [{ column: 'housing', other: 'home' }] },
    ]);
  });
});

test('an append of rows that the new table holds is removed, unless they are wanted twice', async () => {
  const { session, codes, replace } = await onLoans({
    steps: [(file) => ({ do: 'append', file: file(NEW) })],
  });
  expect(await codes([...OLD, ...NEW])).toEqual(['file-repeated']);
  await replace(NEW, 'keep-step 1');
  expect(session.held.plan.table.prepared.rows).toBe(480);
  expect((await replace(NEW)).steps).toEqual([]);
});

describe('the test table', () => {
  const later = loans(500, 600);

  test('stays, unless the new table holds its rows or needs a column that it lacks', async () => {
    const { window, wanted, codes, replace } = await onLoans();
    const { file: test } = wanted(NEW, []);
    window.edit({ test });
    expect(await codes(renamed({ debt: 'owed' }, [...later, ...NEW]), 'rename debt=owed')).toEqual([
      'column-renamed',
      'test-table-used',
    ]);
    expect(
      await codes(
        each((_, at) => ({ pets: at % 3 }), later),
        'add pets',
      ),
    ).toContain('test-table-misfit?');
    expect((await replace(later)).test).toEqual(test);
    expect((await replace(NEW)).test).toBeUndefined();
  });

  test('follows one rename after another, in a saved project too', async () => {
    const { engine, window, folder, wanted, replace } = await onLoans({ models: [model('a', 'logistic')] });
    window.edit({ test: wanted(NEW, []).file });
    const scores = async (asked) => unwrap((await asked.ask('testScores'))[0].view).evaluation;
    await replace(later);
    const before = await scores(window);
    await replace(renamed({ debt: 'owed' }, later), 'rename debt=owed');
    unwrap(await engine.save(sourceOf(join(folder, 'a.sepal'))));
    await replace(renamed({ debt: 'due' }, later), 'rename owed=due');
    const again = startEngine().window;
    await again.open(join(folder, 'a.sepal'));
    expect([await scores(window), await scores(again)]).toEqual([before, before]);
  });

  test('is named before its rows are appended, as are rows that the table has', async () => {
    const { window, wanted } = await onLoans();
    window.edit({ test: wanted(NEW, []).file });
    const doubt = (rows) => window.ask('repeatedRows', { step: 0, file: wanted(rows, []).file });
    expect(await doubt(NEW.toReversed())).toContain('test table');
    expect(await doubt(OLD.slice(9))).toContain('count twice');
    expect(await doubt(later)).toBeNull();
  });
});
