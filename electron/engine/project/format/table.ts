import { z } from 'zod';
import { quote } from '@shared/core/format';
import { float64s, int32s, names } from '@shared/core/stored';
import { isNumeric, namesOf, type LabelColumn, type NumericColumn, type Table } from '@shared/table/table';
import { areDistinct, insist, parse } from '../refusals';
import { storedReading, storedWarnings } from './work';

const name = z.string().min(1);
const description = z.string().optional();

/** A table as it was read, before the preparing steps. */
const storedTable = z.object({
  name,
  hash: z.string(),
  rows: z.int().min(0),
  columns: z.array(
    z.discriminatedUnion('kind', [
      z.object({ kind: z.enum(['number', 'date']), name, description, values: float64s }),
      z.object({
        kind: z.enum(['category', 'text']),
        name,
        description,
        codes: int32s,
        levels: names,
        keepsOrder: z.literal(true).optional(),
      }),
    ]),
  ),
  reading: storedReading.extend({
    format: z.enum(['text', 'xlsx', 'arff', 'xls', 'ods', 'html', 'sav', 'dta', 'parquet']),
    sheets: names.optional(),
    decodedWord: z.string().optional(),
  }),
  warnings: storedWarnings,
});

function isSoundNumeric({ values }: NumericColumn, rows: number): boolean {
  return values.length === rows && !values.includes(Infinity) && !values.includes(-Infinity);
}

/** The order of levels is not checked, because the collation may change with Electron's version. */
function isSoundLabel({ codes, levels }: LabelColumn, rows: number): boolean {
  const occurs = new Uint8Array(levels.length);
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row];
    if (code < -1 || code >= levels.length) return false;
    if (code >= 0) occurs[code] = 1;
  }
  return codes.length === rows && !occurs.includes(0) && areDistinct(levels);
}

export function tableFromStored(value: unknown, poll: () => void): Table {
  const table: Table = parse(storedTable, value, 'the table');
  insist(areDistinct(namesOf(table)), 'two columns have one name');
  for (const column of table.columns) {
    poll();
    const isSound = isNumeric(column) ? isSoundNumeric(column, table.rows) : isSoundLabel(column, table.rows);
    insist(isSound, `the column ${quote(column.name)} does not fit the table`);
  }
  return table;
}
