import { expect, test } from 'vitest';
import { cutoffGaps } from '@shared/explain/cutoff-gaps';
import { findSegments, findWorstSegment } from '@shared/explain/segments';
import { wilsonInterval } from '@shared/metrics/ratios';
import { createRandom } from '@shared/numerics/random/random';
import { viewSegments } from '@shared/present/explain/segments';
import { expectFinite, ignore, tableOf, times } from '../support';
import { atCutoff, DESIGNS, scoredOf, sigmoid, underDesign } from './simulated-scores';

const RATES = [0.05, 0.1, 0.2, 0.3, 0.5];
const SETTING = { target: 'y', classes: ['no', 'yes'], positive: 'yes', basis: 'held-out' };
const category = (name, codes) => ({
  ...tableOf({ [name]: [...'abcdeabcde'] }).columns[0],
  codes: Int32Array.from(codes),
});

/** The model is calibrated and ranks alike in every segment, whose rates differ, unless `spoil` changes its log-odds. */
function simulate(design, count, random, spoil = (logOdds) => logOdds) {
  const drawn = times(count, (row) => {
    const [level, rate] = [row % 5, RATES[row % 5]];
    const y = Number(random.uniform() < rate);
    const logOdds = Math.log(rate / (1 - rate)) + 1.5 * (1.5 * (y - 0.5) + random.normal());
    return { y, level, p: sigmoid(spoil(logOdds, level)), noise: Math.floor(5 * random.uniform()) };
  });
  const { scored, rows } = underDesign(design, drawn, random);
  const columns = ['level', 'noise'].map((name) =>
    category(
      name,
      rows.map((row) => row[name]),
    ),
  );
  return { all: { scored, rows: Int32Array.from(rows.keys()) }, columns };
}

test.each(DESIGNS)(
  'segments that differ only in their rate are seldom called served worse, with %s rows',
  (design) => {
    const random = createRandom([1]);
    const alarms = times(150, () => {
      const { all, columns } = simulate(design, 600, random);
      return findWorstSegment(all, columns, ignore);
    }).filter(Boolean);
    expect(alarms.length / 150).toBeLessThanOrEqual(0.05);
  },
);

test('a model that is off everywhere serves no segment worse', () => {
  const { all, columns } = simulate('plain', 10_000, createRandom([2]), (logOdds) => logOdds + 1);
  expect(findWorstSegment(all, columns, ignore)).toBeNull();
});

test.each([
  ['ranking', (random) => 0.1 * random.normal() - 0.85],
  ['calibration', (_, logOdds) => logOdds - 1.5],
])('the one segment whose %s is spoilt is found', (way, spoilt) => {
  const random = createRandom([3]);
  const { all, columns } = simulate('plain', 3000, random, (logOdds, level) =>
    level === 3 ? spoilt(random, logOdds) : logOdds,
  );
  expect(findWorstSegment(all, columns, ignore)).toMatchObject({
    column: 'level',
    level: 'd',
    rows: 600,
    shortfall: { in: way },
  });
  const segments = findSegments(all, columns[0], atCutoff(0.5), ignore);
  expect(segments.filter(({ servedWorse }) => servedWorse).map(({ level }) => level)).toEqual(['d']);
});

test.each(DESIGNS)('segments of one row still make a view, with %s rows', (design) => {
  const { all, columns } = simulate(design, 6, createRandom([4]));
  const segments = findSegments(all, columns[0], atCutoff(0.5), ignore);
  const view = viewSegments('level', segments, SETTING);
  expectFinite(view.figures);
  expect(view.grid.rows[1][view.grid.head.indexOf('AUC')]).toBe('–');
  expect(view.warnings).toEqual([]);
  expect(view.grid.rows).toHaveLength(5);
});

test('a sound model’s gaps in recall and false alarms are named, and no segment is blamed', () => {
  const { all, columns } = simulate('plain', 5000, createRandom([5]));
  const view = viewSegments('level', findSegments(all, columns[0], atCutoff(0.3), ignore), SETTING);
  expect(view.warnings).toEqual([]);
  expect(view.gaps).toMatch(
    /\(recall\) is \d+% where “level” is “e”.*false alarm is \d+% where “level” is “e”.*for “a”/,
  );
  expect(view.summary).toBe(
    'In no segment of “level” does the model clearly rank the rows worse (AUC), or clearly misstate the rate.',
  );
});

test.each(DESIGNS)('segments that are alike show a gap at most one time in 20, with %s rows', (design) => {
  const random = createRandom([6]);
  const alarms = times(200, () => {
    const { all, columns } = simulate(design, 600, random);
    return cutoffGaps(findSegments(all, columns[1], atCutoff(0.3), ignore));
  }).filter(({ length }) => length > 0);
  expect(alarms.length / 200).toBeLessThanOrEqual(0.05);
});

test('an undecided row is no false alarm, and a few rows of a class give no AUC', () => {
  const all = { scored: scoredOf([0, 0, 0, 0, 1], [0.1, 0.1, 0.55, 0.9, 0.95]), rows: new Int32Array(5) };
  const [{ positive }] = findSegments(all, category('x', [0]), { cutoff: 0.5, threshold: 0.6 }, ignore);
  expect(positive).toMatchObject({ auc: null, falseAlarms: { value: 0.25, interval: wilsonInterval(1, 4) } });
});
