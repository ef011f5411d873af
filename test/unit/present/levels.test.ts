import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { findLevels } from '@shared/present/table-summary';
import { tableOf } from '../support';

test('a search reaches any level, even a rare one whose name is part of many others', () => {
  const common = range(120).map((row) => `Newport ${row % 60}`);
  const [town] = tableOf({ town: [...common, 'New', 'Bath'] }).columns;
  expect(findLevels(town, ' bat')).toEqual({ distinct: 1, commonest: [{ name: 'Bath', count: 1 }] });
  const { distinct, commonest } = findLevels(town, 'new');
  expect([distinct, commonest.length, commonest[0].name]).toEqual([61, 50, 'New']);
});
