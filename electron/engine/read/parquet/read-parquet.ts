import { formatCount, quoteList } from '@shared/core/format';
import { LIMITS } from '@shared/core/limits';
import { Problem } from '@shared/core/problem';
import type { ReadContext } from '@shared/table/source';
import { checkSize } from '../collect';
import { type Dataset, fromSingle, type Value } from '../dataset/dataset';
import type { InputFile } from '../input-file';
import { runIsolated } from '../isolated';
import type { Meter } from '../meter';
import { megabytes, tooLargeForFormat } from '../refusals';
import type { Decoded, DecodedColumn, Order } from './decoded';

/** The file is held decoded beside the table that is made of it. docs/files.md states the limits. */
const MOST = { rows: LIMITS.rows, columns: LIMITS.columns, cells: 50_000_000, bytes: 1_000_000_000 };
const ROWS_PER_REPORT = 256;
/** What pandas calls an index without a name. */
const PANDAS_INDEX = '__index_level_0__';

function valueAt({ type, values, texts }: DecodedColumn, row: number): Value {
  const value = values[row];
  if (Number.isNaN(value)) return null;
  if (type === 'string') return texts[value];
  return type === 'single' ? fromSingle(value) : value;
}

export async function readParquet(input: InputFile, meter: Meter, { file }: ReadContext): Promise<Dataset> {
  const script = new URL('./parquet-worker.js', import.meta.url);
  const order: Order = { descriptor: input.descriptor, size: input.size, most: MOST };
  const decoded = await runIsolated<Decoded>({ script, order, bytes: input.size }, meter.survey, file);
  const { rows, width, columns, skipped } = decoded;
  if (width === 0)
    throw new Problem('no-table-inside', `${file} has no column of single values. Save it as a flat table.`);
  checkSize(rows, width, file);
  if (!columns) {
    const most = `${formatCount(MOST.cells)} cells and ${megabytes(MOST.bytes)} unpacked`;
    throw tooLargeForFormat(file, 'a Parquet file', most);
  }
  const message = `Skipped ${quoteList(skipped)}: Sepal reads single values, and not lists, records or raw bytes.`;
  return {
    variables: columns.map(({ name, type }) => ({
      name: name === PANDAS_INDEX ? 'row_name' : name,
      type: type === 'single' ? 'number' : type,
    })),
    rowCount: rows,
    *rows(progress) {
      for (let row = 0; row < rows; row++) {
        if (row % ROWS_PER_REPORT === 0) progress(row / rows);
        yield columns.map((column) => valueAt(column, row));
      }
    },
    warnings: skipped.length > 0 ? [{ code: 'nested-columns', message }] : [],
    reading: () => ({ format: 'parquet' }),
  };
}
