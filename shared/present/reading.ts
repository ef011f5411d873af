import { quote, quoteList } from '../core/format';
import type { Reading } from '../core/work/reading';

export const SEPARATOR_NAMES: Record<string, string | undefined> = {
  ',': 'comma',
  ';': 'semicolon',
  '\t': 'tab',
  '|': 'bar',
  ' ': 'space',
};
export const DECIMAL_NAMES = { '.': 'point', ',': 'comma' };
export const DATE_ORDER_NAMES = { dmy: 'day first', mdy: 'month first', ymd: 'year first' };
export const ENCODING_NAMES = {
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16 LE',
  'utf-16be': 'UTF-16 BE',
  'windows-1252': 'Windows-1252',
};
const FORMAT_NAMES = { text: 'Delimited text', xlsx: 'Excel workbook', arff: 'ARFF' };

export function describeReading({
  format,
  sheet,
  separator,
  decimal,
  encoding,
  headerRow,
  dateOrder,
  missingMarkers,
}: Reading): string {
  return [
    FORMAT_NAMES[format],
    sheet && `sheet ${quote(sheet)}`,
    encoding && ENCODING_NAMES[encoding],
    separator && `separated by ${SEPARATOR_NAMES[separator] ?? quote(separator)}`,
    decimal && `decimal ${DECIMAL_NAMES[decimal]}`,
    headerRow !== undefined && (headerRow === 0 ? 'no header' : `header in row ${headerRow}`),
    dateOrder && `dates ${DATE_ORDER_NAMES[dateOrder]}`,
    missingMarkers?.length && `missing values written ${quoteList(missingMarkers)}`,
  ]
    .filter(Boolean)
    .join(', ');
}
