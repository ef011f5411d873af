import { sum } from 'd3-array';
import type { RowWeights } from '../core/work/task';
import { allPositions } from '../numerics/arrays/positions';
import { firstCopies } from '../prepare/copies';
import { countCodes, distinctValues } from '../table/classes';
import type { Column, Table } from '../table/table';
import { countGroups, groupsOf } from './groups';

const COUNT_NAME =
  /^(n|counts?|freq(uency)?|cases|n[ _.]?(obs|rows|cases)|(row|record)[ _.]?count|count\(.*\))$/i;
/** These may as well name a measurement. */
const AMBIGUOUS_NAME = /^(weights?|wt|w|total|num(ber)?)$/i;
/** Only names that no mass would have: those spelled out, and those of NHANES, NHIS, BRFSS, the ESS and censuses. */
const SURVEY_WEIGHT_NAME =
  /^((survey|svy|sampling|design)[ _.]?(weights?|wgh?t|wt)|(p|d|an)weight|(samp|final|fnl|per|hh|psp)wg?h?t|wt(mec|int)(\dyr|prp)|wtfa(_[a-z]+)?|_?llcpwt)$/i;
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
  const rows = allPositions(rowCount);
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

function looksLikeCounts(column: Column, { columns, rows }: Table): boolean {
  const isNamed = COUNT_NAME.test(column.name);
  if (!(isNamed || AMBIGUOUS_NAME.test(column.name)) || !holdsCounts(column)) return false;
  const others = columns.filter((other) => other !== column);
  return listsCombinations(others, rows, isNamed ? TELLING_PAIRS.named : TELLING_PAIRS.ambiguous);
}

function looksLikeSurveyWeights(column: Column): boolean {
  if (column.kind !== 'number' || !SURVEY_WEIGHT_NAME.test(column.name)) return false;
  return !column.values.some((value) => value < 0) && !distinctValues(column, 1);
}

/** The column that seems to say how many cases, or how much of a population, each row stands for. */
export function suggestWeights(table: Table, target: string): RowWeights | undefined {
  const others = table.columns.filter(({ name }) => name !== target);
  const counts = others.find((column) => looksLikeCounts(column, table));
  const found = counts ?? others.find(looksLikeSurveyWeights);
  return found && { column: found.name, as: counts ? 'counts' : 'survey' };
}
