import { expect, test } from 'vitest';
import { dateTicks } from '@shared/present/figures/date-ticks';
import { valueOn } from '@shared/present/figures/numbers';

const days = (date: string) => Date.parse(`${date}Z`) / 86_400_000;

test.each([
  ['2018-03-04T00:00', '2022-06-01T00:00', ['2019', '2020', '2021', '2022']],
  ['2020-11-15T00:00', '2021-09-20T00:00', ['2021-01', '2021-04', '2021-07']],
  ['2021-01-05T00:00', '2021-01-07T00:00', ['2021-01-05', '2021-01-06', '2021-01-07']],
  ['2021-01-05T01:00', '2021-01-05T23:00', ['2021-01-05 12:00']],
])('an axis from %s to %s has round dates', (from, to, labels) => {
  const ticks = dateTicks(days(from), days(to));
  expect([...ticks.values()]).toEqual(labels);
  for (const [day, label] of ticks)
    expect(new Date(day * 86_400_000).toISOString()).toContain(label.replace(' ', 'T'));
});

test('a point on an axis of dates is given as a date', () => {
  expect(valueOn({ title: 'opened', date: true }, days('2021-01-05T00:00'))).toBe('2021-01-05');
  expect(valueOn({ title: 'age' }, 18_632)).toBe('18632');
});
