import { sum } from 'd3-array';
import { positionsWhere } from '../numerics/arrays/positions';
import { firstCopies } from '../prepare/copies';
import { countCodes } from '../table/classes';
import type { Column, Table } from '../table/table';
import { countGroups, groupsOf } from './groups';

const COUNT_NAME =
  /^(n|counts?|freq(uency)?|cases|n[ _.]?(obs|rows|cases)|(row|record)[ _.]?count|count\(.*\))$/i;
/** These may as well name a measurement. */
const AMBIGUOUS_NAME = /^(weights?|wt|w|total|num(ber)?)$/i;
/** The pairs of equal rows that chance must lead one to expect, before their absence tells. */
const TELLING_PAIRS = { named: 1, ambiguous: 5 };
const MOST_OF_EXPECTED = 0.1;

function holdsCounts(column: Column): boolean {
  return (
    column.kind === 'number' &&
    column.values.every((value) => Number.isNaN(value) || (Number.isInteger(value) && value >= 0)) &&
    column.values.some((value) => value > 1)
  );
}

/** A table of counts lists each combination once, where single cases would often agree by chance. */
function listsCombinations(others: Column[], rowCount: number, tellingPairs: number): boolean {
  const rows = positionsWhere(rowCount, () => true);
  let expected = (rowCount * (rowCount - 1)) / 2;
  const keys: Column[] = [];
  for (const column of others) {
    const groups = groupsOf(column, rows);
    const values = countGroups(groups);
    // A row number or a percentage is no part of the combination.
    if (values === rowCount) continue;
    expected *= sum(countCodes(groups, values), (count) => (count / rowCount) ** 2);
    if (expected < tellingPairs) return false;
    keys.push(column);
  }
  if (keys.length < 2) return false;
  const copies = firstCopies(keys, rows, () => {}).filter((first, row) => first !== row).length;
  return copies <= MOST_OF_EXPECTED * Math.min(expected, rowCount);
}

/** The name of the column that seems to say how many cases each row stands for. */
export function findCountColumn({ columns, rows }: Table, target: string): string | undefined {
  return columns.find((column) => {
    const isNamed = COUNT_NAME.test(column.name);
    if (column.name === target || !(isNamed || AMBIGUOUS_NAME.test(column.name)) || !holdsCounts(column))
      return false;
    const others = columns.filter((other) => other !== column);
    return listsCombinations(others, rows, isNamed ? TELLING_PAIRS.named : TELLING_PAIRS.ambiguous);
  })?.name;
}
