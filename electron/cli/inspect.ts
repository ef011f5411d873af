import { findCategoryCodes } from '@shared/checks/category-codes';
import { findMissingCodes } from '@shared/checks/missing-codes';
import { formatCount, formatList, plural, quote } from '@shared/core/format';
import type { ColumnKind, Reading } from '@shared/core/work/reading';
import {
  describedName,
  describeRange,
  levelCounts,
  summariseTable,
  type LevelCount,
} from '@shared/present/table-summary';
import { formatDate, type Table } from '@shared/table/table';
import { guessTarget, NO_TARGET } from '@shared/task/suggest';
import { paragraphs, plainWarning, printable, printWarnings, textTable, type PrintedWarning } from './text';

interface InspectedColumn {
  name: string;
  description?: string;
  kind: ColumnKind;
  missing: number;
  mean?: number | null;
  min?: number | string;
  max?: number | string;
  distinct?: number;
  levels?: LevelCount[];
}

export interface Inspection {
  rows: number;
  /** The column that Sepal would suggest; null where it would ask. */
  target: string | null;
  columns: InspectedColumn[];
  reading: Reading;
  warnings: PrintedWarning[];
}

export function inspect(table: Table): Inspection {
  const columns = summariseTable(table).columns.map(
    ({ name, description, kind, missing, numbers, labels }, index): InspectedColumn => {
      const column = table.columns[index];
      const base = { name, description, kind, missing, distinct: numbers ? undefined : labels?.distinct };
      if (column.kind === 'category') return { ...base, levels: levelCounts(column) };
      if (kind === 'number')
        return { ...base, mean: numbers?.mean ?? null, min: numbers?.min, max: numbers?.max };
      return numbers ? { ...base, min: formatDate(numbers.min), max: formatDate(numbers.max) } : base;
    },
  );
  const target = guessTarget(table);
  const miscoded = table.columns.flatMap(
    (column) => findMissingCodes(column) ?? (column === target ? null : findCategoryCodes(column)) ?? [],
  );
  const warnings = [...table.warnings, ...miscoded].map(plainWarning);
  return {
    rows: table.rows,
    target: target === NO_TARGET ? null : target.name,
    columns,
    reading: table.reading,
    warnings,
  };
}

function describeValues({ mean, min, max, levels, distinct }: InspectedColumn): string {
  if (levels) return formatList(levels.map(({ name, count }) => `${name} (${formatCount(count)})`));
  if (distinct !== undefined) return plural(distinct, 'different text');
  if (min === undefined) return '';
  if (typeof min === 'string' || typeof max !== 'number') return `${min} to ${max}`;
  return describeRange('number', { min, max, mean: mean ?? NaN });
}

export function printInspection({ rows, target, columns, warnings }: Inspection): string {
  const lines = columns.map((column) => [
    column.name,
    column.kind,
    formatCount(column.missing),
    describeValues(column),
  ]);
  return paragraphs(
    `${plural(rows, 'row')}, ${plural(columns.length, 'column')}`,
    textTable([['Column', 'Kind', 'Missing', 'Values'], ...lines], 4),
    columns.flatMap((column) => (column.description ? [printable(describedName(column))] : [])).join('\n'),
    target === null ? undefined : printable(`The target seems to be ${quote(target)}.`),
    printWarnings(warnings),
  );
}
