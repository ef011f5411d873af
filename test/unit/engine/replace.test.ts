import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isOpen } from '@shared/binding/change';
import { unwrap } from '@shared/core/problem';
import { writeRows } from '../../../electron/engine/export/write-rows';
import { loans, toCsv } from '../../loans';
import { model, scratchFolder, sourceOf, startEngine } from './support';

const OLD = loans(0, 240);
const NEW = loans(240, 480);
const each = (change, rows = NEW) => rows.map((row, at) => ({ ...row, ...change(row, at) }));
const renamed = (names, rows = NEW) =>
  rows.map((row) =>
    Object.fromEntries(Object.entries(row).map(([name, cell]) => [names[name] ?? name, cell])),
  );
const without = (name) =>
  NEW.map((row) => Object.fromEntries(Object.entries(row).filter(([key]) => key !== name)));
const answers = (...texts) =>
  texts.map((text) => ({ do: text.split(' ')[0], what: text.slice(text.indexOf(' ') + 1) }));

async function onLoans({ steps = [], task = {}, models = [], reading = null, old = toCsv(OLD) } = {}) {
  const started = startEngine();
  const { engine, window } = started;
  const folder = scratchFolder();
  let count = 0;
  const write = (contents, name = `${++count}.csv`) => {
    writeFileSync(join(folder, name), typeof contents === 'string' ? contents : toCsv(contents));
    return join(folder, name);
  };

  await window.open(write(old, 'old.csv'));
  if (reading) unwrap(await engine.changeTable({ do: 'read', options: reading }));
  for (const step of steps)
    unwrap(
      await engine.changeTable({
        do: 'add-step',
        step:
          typeof step === 'function'
            ? step((rows) => ({ source: sourceOf(write(rows)), reading: {} }))
            : step,
      }),
    );
  window.editTask(task);
  window.edit({ models });
  await window.settled();
  const wanted = (rows, given, path = write(rows)) => ({
    file: { source: sourceOf(path), reading: window.work.reading },
    answers: answers(...given),
  });
  const changes = async (rows, ...given) =>
    unwrap(await engine.previewReplacement(wanted(rows, given))).changes;
  return {
    ...started,
    folder,
    wanted,
    changes,
    codes: async (...args) =>
      (await changes(...args)).map((change) => change.code + (isOpen(change) ? '?' : '')),
    async replace(rows, ...given) {
      unwrap(await engine.replaceTable(wanted(rows, given)));
      await window.settled();
      return window.work;
    },
  };
}

const RATIO = { do: 'formula', name: 'ratio', formula: 'debt / income' };
const LOG = { do: 'log', column: 'income', plusOne: false };
const TERMS = { terms: [{ kind: 'spline', feature: 'debt', df: 3 }], units: [{ feature: 'debt', per: 100 }] };

describe('columns', () => {
  test('a file that fits changes the source and nothing else', async () => {
    const { window, codes, replace } = await onLoans({
      steps: [RATIO],
      models: [model('a', 'logistic', TERMS)],
    });
    window.edit({ predictor: 'a' });
    const before = window.work;
    expect(await codes(NEW)).toEqual([]);
    const after = await replace(NEW);
    expect(after.source.id).not.toBe(before.source.id);
    expect({ ...after, source: before.source }).toEqual(before);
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

test('the test table stays, unless it is the new table or no longer fits', async () => {
  const { window, wanted, codes, replace } = await onLoans();
  const { file: test } = wanted(NEW, []);
  window.edit({ test });
  const later = loans(500, 600);
  expect(await codes(NEW)).toEqual(['test-table-used']);
  expect(await codes(renamed({ debt: 'owed' }, later), 'rename debt=owed')).toContain('test-table-misfit?');
  expect((await replace(later)).test).toEqual(test);
  expect((await replace(NEW)).test).toBeUndefined();
});

test('a recalibrated model stays the chosen one, and is fitted again without its shifts', async () => {
  const { window, wanted, replace } = await onLoans({ models: [model('a', 'logistic')] });
  const worse = loans(1000, 3000).filter((row, at) => row.default === 'bad' || at % 4 === 0);
  const { recalibration } = unwrap(
    await window.ask('fileScores', { model: 'a', rows: wanted(worse, []).file }),
  );
  window.edit({
    models: [...window.work.models, model('b', 'logistic', { name: 'a, recalibrated', recalibration })],
    predictor: 'b',
  });
  const { models, predictor } = await replace(NEW);
  expect([models[1], predictor, window.stateOf('b').is]).toEqual([
    model('b', 'logistic', { name: 'a, refitted' }),
    'b',
    'done',
  ]);
  expect((await window.ask('formerScores')).view.caption).toContain('was recalibrated on “1.csv”');
});

describe('the reading', () => {
  test('the same rows saved another way give the same result', async () => {
    const { engine, window, folder, wanted, replace } = await onLoans({
      steps: [RATIO],
      models: [model('a', 'logistic')],
    });
    await replace(NEW);
    const { evaluation } = window.stateOf('a');
    await replace(toCsv(NEW).replaceAll(',', ';').replaceAll('.', ','));
    expect([window.work.reading, window.stateOf('a').evaluation]).toEqual([{}, evaluation]);
    await writeRows(join(folder, 'new.xlsx'), Object.keys(NEW[0]), NEW.map(Object.values));
    const workbook = wanted(null, [], join(folder, 'new.xlsx'));
    const onSheet = { ...workbook, file: { ...workbook.file, reading: { sheet: 'June' } } };
    const [{ code, choices }] = unwrap(await engine.previewReplacement(onSheet)).changes.filter(isOpen);
    expect(code).toBe('sheet-gone');
    unwrap(await engine.replaceTable({ ...onSheet, answers: choices }));
    await window.settled();
    expect(window.stateOf('a').evaluation).toEqual(evaluation);
  });

  test('what the user set is kept, under a column’s new name too, and is asked about where it spoils the file', async () => {
    const { codes, replace } = await onLoans({
      reading: { separator: ',', kinds: [{ column: 'id', kind: 'text' }] },
    });
    expect((await replace(renamed({ id: 'ID' }))).reading).toEqual({
      separator: ',',
      kinds: [{ column: 'ID', kind: 'text' }],
    });
    const tabbed = toCsv(renamed({ id: 'ID' })).replaceAll(',', '\t');
    expect(await codes(tabbed)).toEqual(['reading-misfit?']);
    expect((await replace(tabbed, 'detect reading')).reading.separator).toBeUndefined();
  });

  test('dates that could be read either way are read as in the old file', async () => {
    const dated = (days, rows) =>
      each((_, at) => ({ day: `${10 + (at % days)}/0${1 + (at % 9)}/2026` }), rows);
    const { codes, replace } = await onLoans({
      old: toCsv(dated(18, OLD)),
      task: { target: 'default', classes: ['bad', 'good'], features: ['debt'] },
    });
    expect(await codes(dated(1, NEW))).toEqual(['reading-as-before']);
    expect((await replace(dated(1, NEW))).reading.dateOrder).toBe('dmy');
  });

  test('a file that cannot be read says why, and only a header like the table’s is offered the work', async () => {
    const { engine, wanted, changes } = await onLoans();
    expect((await changes('')).map(isOpen)).toEqual([true]);
    const isOffered = (rows) => engine.hasSameColumns(wanted(rows, []).file.source);
    expect([
      await isOffered(renamed({ debt: 'owed' })),
      await isOffered('a,b\n1,2\n'),
      await isOffered(''),
    ]).toEqual([true, false, false]);
  });
});

test('undo and redo bring back each table and its results without a refit, though the files are gone', async () => {
  const { engine, window, session, pool, folder, replace } = await onLoans({
    steps: [RATIO],
    models: [model('a', 'logistic', TERMS)],
  });
  const state = () => [window.work, window.status.results, session.held.plan.table.prepared.hash];
  const before = state();
  await replace(renamed({ debt: 'owed' }), 'rename debt=owed');
  const after = state();
  for (const name of ['old.csv', '1.csv']) rmSync(join(folder, name));
  const fits = pool.named('split').length;
  for (const [direction, expected] of [
    ['undo', before],
    ['redo', after],
  ]) {
    unwrap(await engine.changeTable({ do: direction, work: expected[0] }));
    await window.settled();
    expect(state()).toEqual(expected);
    expect((await window.ask('formerScores')) !== null).toBe(direction === 'redo');
  }
  expect(pool.named('split')).toHaveLength(fits);
});

test('an edit that crosses the replacement is kept, and the next engine recovers the new table', async () => {
  const { window, session, folder, replace } = await onLoans({ models: [model('a', 'lda')] });
  window.onOffer = () => window.offers.length === 1 && window.editTask({ seed: 9 });
  const work = await replace(renamed({ debt: 'owed' }), 'rename debt=owed');
  expect(work.task).toMatchObject({ seed: 9, features: ['income', 'owed', 'home'] });
  rmSync(join(folder, '1.csv'));
  const next = startEngine(join(session.folder.copyOf(work.source), '../../..'));
  await next.window.recover(work);
  await next.window.settled();
  expect(next.window.stateOf('a').evaluation).toEqual(window.stateOf('a').evaluation);
});

describe('the old model on the new rows', () => {
  test('is scored as its own predictions are, without the rows that it learned from', async () => {
    const { window, replace } = await onLoans({ steps: [RATIO], models: [model('a', 'logistic')] });
    let loss = 0;
    for (const { income, debt, home, default: outcome } of NEW) {
      const { probabilities } = await window.ask('rowPrediction', {
        model: 'a',
        cells: [income, debt, home].map(String),
      });
      loss -= Math.log(probabilities[Number(outcome === 'good')]) / NEW.length;
    }
    const renumbered = each((_, id) => ({ id }), [...OLD.slice(100), ...NEW]);
    await replace(renamed({ debt: 'owed' }, renumbered), 'rename debt=owed');
    const { sharedRows, scores } = (await window.ask('formerScores')).numbers;
    expect([sharedRows, scores.rows, scores.refitted.metrics.rows]).toEqual([140, 240, 240]);
    expect(scores.old.metrics.logLoss).toBeCloseTo(loss, 10);
    window.editTask({ seed: 2 });
    await window.settled();
    expect(await window.ask('formerScores')).toBeNull();
  });

  test.each([
    ['the refitted “a” is clearly better', each((row) => ({ debt: 30_000 - row.debt })), []],
    ['leaves too few that it has not seen', OLD.toReversed(), []],
    ['It needs “debt”', without('debt'), ['drop debt']],
    ['other classes', each((row, at) => ({ default: at % 9 ? row.default : 'late' })), ['add-class late']],
  ])('says “%s”', async (words, rows, given) => {
    const { window, replace } = await onLoans({ models: [model('a', 'logistic')] });
    await replace(rows, ...given);
    const { headline, caption } = (await window.ask('formerScores')).view;
    expect(`${headline} ${caption}`).toContain(words);
  });
});
