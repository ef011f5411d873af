import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isOpen } from '@shared/binding/change';
import { model } from '../engine/support';
import { each, LOG, NEW, OLD, onLoans, RATIO, renamed, TERMS, without } from './support';

describe('columns', () => {
  test('a file that fits changes the source, and none of the analysis', async () => {
    const { window, codes, replace } = await onLoans({
      steps: [RATIO],
      models: [model('a', 'logistic', TERMS)],
    });
    window.edit({ predictor: 'a' });
    const before = window.work;
    expect(await codes(NEW)).toEqual([]);
    const after = await replace(NEW);
    expect(after.source.id).not.toBe(before.source.id);
    expect({ ...after, source: before.source, report: before.report }).toEqual(before);
    expect(window.stateOf('a').is).toBe('done');
  });

  test('a rename is suggested, never taken unasked, and followed through steps, task and models', async () => {
    const { engine, window, wanted, changes, replace } = await onLoans({
      steps: [RATIO, LOG],
      models: [model('a', 'logistic', { ...TERMS, without: ['log(income)'] })],
    });
    const rows = renamed(
      { income: 'pay a year', debt: 'owed' },
      each((_, at) => ({ noise: at % 7 })),
    );
    const open = (await changes(rows)).filter(isOpen);
    expect(open.map(({ code, choices }) => [code, choices.find(({ isLikely }) => isLikely).what])).toEqual([
      ['column-renamed', 'income=pay a year'],
      ['column-renamed', 'debt=owed'],
    ]);
    const before = window.work;
    expect((await engine.replaceTable(wanted(rows, []))).problem.code).toBe('needs-answers');
    expect(window.work).toBe(before);
    const { steps, task, models } = await replace(rows, 'rename INCOME=pay a year', 'rename debt=owed');
    expect(steps).toEqual([
      { ...RATIO, formula: 'owed / [pay a year]' },
      { ...LOG, column: 'pay a year' },
    ]);
    expect(task.features).toEqual(['log(pay a year)', 'owed', 'home', 'ratio']);
    expect(models[0]).toMatchObject({
      without: ['log(pay a year)'],
      terms: [{ feature: 'owed' }],
      units: [{ feature: 'owed', per: 100 }],
    });
  });

  test('an unrelated column is not suggested, and a new one is a feature only on request', async () => {
    const { codes, replace } = await onLoans();
    const rows = each((_, at) => ({ pets: at % 3 }), without('debt'));
    expect(await codes(rows)).toEqual(['column-gone?', 'new-column', 'feature-gone']);
    expect((await replace(rows, 'drop debt', 'add pets')).task.features).toEqual(['income', 'home', 'pets']);
  });

  test('what goes with a dropped column is listed', async () => {
    const { codes, replace } = await onLoans({ steps: [RATIO], models: [model('a', 'logistic', TERMS)] });
    expect(await codes(without('debt'), 'drop debt')).toEqual([
      'column-gone',
      'formula-misfit',
      'feature-gone',
      'term-misfit',
      'unit-misfit',
    ]);
    expect(await replace(without('debt'), 'drop debt')).toMatchObject({
      steps: [],
      models: [{ terms: [], units: [] }],
    });
    expect(await codes(without('default'), 'drop default')).toContain('column-gone?');
  });

  test('letter case and spaces match, in names, levels and classes', async () => {
    const merge = { do: 'merge', column: 'home', levels: ['own'], into: 'owner', rest: 'other' };
    const { session, codes, replace } = await onLoans({
      steps: [merge],
      task: { positive: 'good', cutoff: 0.3 },
    });
    const rows = renamed(
      { home: ' HOME', default: 'Default' },
      each((row) => ({ home: row.home.toUpperCase(), default: row.default.toUpperCase() })),
    );
    expect(await codes(rows)).toEqual(['column-respelled', 'class-respelled', 'class-respelled']);
    expect((await replace(rows)).task).toMatchObject({
      target: 'Default',
      classes: ['BAD', 'GOOD'],
      positive: 'GOOD',
      cutoff: 0.3,
    });
    expect(session.held.plan.table.prepared.columns[3].levels).toEqual(['other', 'owner']);
  });

  test('neither the order of the columns nor their letter case changes a result', async () => {
    const { window, replace } = await onLoans({
      steps: [RATIO, LOG],
      models: [model('a', 'logistic', TERMS)],
    });
    await replace(NEW);
    const { evaluation } = window.stateOf('a');
    const columns = Object.keys(NEW[0]);
    await fc.assert(
      fc.asyncProperty(
        fc.shuffledSubarray(columns, { minLength: columns.length }),
        fc.subarray(columns),
        async (order, loud) => {
          const spell = (name) => (loud.includes(name) ? name.toUpperCase() : name);
          await replace(NEW.map((row) => Object.fromEntries(order.map((name) => [spell(name), row[name]]))));
          expect(window.stateOf('a').evaluation).toEqual(evaluation);
        },
      ),
      { seed: 1, numRuns: 6 },
    );
  });

  test('a column of another kind, or an empty one, is asked about', async () => {
    const { codes, replace } = await onLoans();
    const rows = each((row, at) => ({ debt: at % 2 ? row.debt : ['low', 'high'][(at / 2) % 2] }));
    expect(await codes(rows)).toContain('kind-changed?');
    expect(await codes(each(() => ({ debt: '' })))).toContain('column-empty?');
    expect((await replace(rows, 'kind debt=number')).reading.kinds).toEqual([
      { column: 'debt', kind: 'number' },
    ]);
  });
});

describe('the task', () => {
  test('a new level needs no answer, and can be counted as a known one', async () => {
    const { codes, replace } = await onLoans({ task: { baselines: [{ feature: 'home', level: 'rent' }] } });
    const rows = each(({ home }) => ({ home: home === 'rent' ? 'tenant' : home }));
    expect(await codes(rows)).toEqual(['level-gone', 'new-level', 'baseline-gone']);
    const { steps, task } = await replace(rows, 'merge-level home:tenant=rent');
    expect([steps[0].into, task.baselines]).toEqual(['rent', [{ feature: 'home', level: 'rent' }]]);
  });

  test('a class that is new or gone needs an answer, and the cut-off stays with its class', async () => {
    const { codes, replace } = await onLoans({ task: { cutoff: 0.2 } });
    const third = each((row, at) => ({ default: at % 9 ? row.default : 'late' }));
    expect(await codes(third)).toEqual(['new-class?']);
    expect(await codes(third, 'add-class late')).toEqual(['new-class', 'cutoff-reset']);
    expect(await codes(third, 'add-class late', 'drop-class late')).toEqual(['new-class?']);
    const rows = each((row) => ({ default: row.default === 'bad' ? 'lost' : 'good' }));
    expect(await codes(rows)).toContain('class-gone?');
    expect(await codes(rows, 'drop-class bad', 'drop-class lost')).toContain('task-misfit?');
    expect((await replace(rows, 'rename-class bad=lost')).task).toMatchObject({
      classes: ['lost', 'good'],
      positive: 'lost',
      cutoff: 0.2,
    });
  });

  test('the positive class stays when it becomes the commoner', async () => {
    const { replace } = await onLoans();
    expect((await replace(each((_, at) => ({ default: at % 4 ? 'bad' : 'good' })))).task.positive).toBe(
      'bad',
    );
  });

  test.each([
    ['group', { group: 'debt' }],
    ['weights', { weights: { column: 'debt', as: 'survey' } }],
    ['order', { validation: { plan: 'ordered', share: 0.25, by: 'debt' } }],
  ])('the %s never goes unasked', async (role, task) => {
    const { codes, replace } = await onLoans({ task: { ...task, features: ['income'] } });
    expect(await codes(without('debt'), 'drop debt')).toEqual(['column-gone', `${role}-misfit?`]);
    expect(
      JSON.stringify((await replace(without('debt'), 'drop debt', `without ${role}`)).task),
    ).not.toContain('debt');
  });
});

test('the report’s title follows the table until it has been typed', async () => {
  const { window, replace } = await onLoans();
  const { report } = await replace(NEW);
  expect(report.title).toBe('Classification of 1');
  window.edit({ report: { ...report, title: 'Loans' } });
  expect((await replace(OLD)).report.title).toBe('Loans');
});
