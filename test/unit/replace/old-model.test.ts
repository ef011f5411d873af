import { describe, expect, test } from 'vitest';
import { unwrap } from '@shared/core/problem';
import { loans } from '../../loans';
import { model } from '../engine/support';
import { each, NEW, OLD, onLoans, RATIO, renamed, without } from './support';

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

  test('is scored on every row where other cases only share its few coarse features', async () => {
    const { window, replace } = await onLoans({
      models: [model('a', 'logistic', { without: ['income', 'debt'] })],
    });
    await replace(NEW);
    const { sharedRows, scores } = (await window.ask('formerScores')).numbers;
    expect([sharedRows, scores.rows]).toEqual([0, 240]);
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
