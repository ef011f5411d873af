import { quote, quoteList } from '../core/format';
import type { Encoding, Reading } from '../core/work/reading';

export const SEPARATOR_NAMES: Record<string, string | undefined> = {
  ',': 'comma',
  ';': 'semicolon',
  '\t': 'tab',
  '|': 'bar',
  ' ': 'one space',
  spaces: 'spaces',
  tabs: 'one or more tabs',
  aligned: 'aligned columns',
};
export const QUOTING_NAMES = {
  doubled: 'double',
  backslash: 'backslash',
  single: 'single',
  none: 'none',
  'one-line': 'one-line',
};
export const DECIMAL_NAMES = { '.': 'point', ',': 'comma' };
export const DATE_ORDER_NAMES = { dmy: 'day first', mdy: 'month first', ymd: 'year first' };
export const ENCODING_NAMES: Record<Encoding, string> = {
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16 LE',
  'utf-16be': 'UTF-16 BE',
  'windows-1252': 'Windows-1252',
  'iso-8859-15': 'Western (ISO 8859-15)',
  macintosh: 'Western (Mac)',
  ibm850: 'Western (DOS)',
  'windows-1250': 'Central European (Windows)',
  'iso-8859-2': 'Central European (ISO)',
  ibm852: 'Central European (DOS)',
  'windows-1251': 'Cyrillic (Windows)',
  'koi8-u': 'Cyrillic (KOI8)',
  'iso-8859-5': 'Cyrillic (ISO)',
  ibm866: 'Cyrillic (DOS)',
  gbk: 'Chinese, simplified (GBK)',
  big5: 'Chinese, traditional (Big5)',
  shift_jis: 'Japanese (Shift JIS)',
  'euc-jp': 'Japanese (EUC-JP)',
  'euc-kr': 'Korean (EUC-KR)',
  'windows-1256': 'Arabic (Windows)',
  'iso-8859-6': 'Arabic (ISO)',
  'windows-1257': 'Baltic (Windows)',
  'iso-8859-13': 'Baltic (ISO 8859-13)',
  'iso-8859-4': 'Baltic (ISO 8859-4)',
  'windows-1253': 'Greek (Windows)',
  'iso-8859-7': 'Greek (ISO)',
  'windows-1255': 'Hebrew (Windows)',
  'iso-8859-8': 'Hebrew (ISO)',
  'windows-874': 'Thai (Windows)',
  'windows-1254': 'Turkish (Windows)',
  'windows-1258': 'Vietnamese (Windows)',
};
const FORMAT_NAMES = {
  text: 'Delimited text',
  xlsx: 'Excel workbook',
  arff: 'ARFF',
  xls: 'Older Excel workbook',
  ods: 'OpenDocument spreadsheet',
  html: 'Web page',
  sav: 'SPSS',
  dta: 'Stata',
  parquet: 'Parquet',
};

export function describeReading({
  format,
  sheet,
  separator,
  quoting,
  decimal,
  encoding,
  headerRow,
  dataRow,
  dateOrder,
  missingMarkers,
}: Reading): string {
  return [
    FORMAT_NAMES[format],
    sheet && `sheet ${quote(sheet)}`,
    encoding && ENCODING_NAMES[encoding],
    separator === 'aligned'
      ? SEPARATOR_NAMES.aligned
      : separator && `separated by ${SEPARATOR_NAMES[separator] ?? quote(separator)}`,
    quoting &&
      quoting !== 'doubled' &&
      (quoting === 'none' ? 'no quoting' : `${QUOTING_NAMES[quoting]} quoting`),
    decimal && `decimal ${DECIMAL_NAMES[decimal]}`,
    headerRow !== undefined && (headerRow === 0 ? 'no header' : `header in row ${headerRow}`),
    dataRow && `data from row ${dataRow}`,
    dateOrder && `dates ${DATE_ORDER_NAMES[dateOrder]}`,
    missingMarkers?.length && `missing values written ${quoteList(missingMarkers)}`,
  ]
    .filter(Boolean)
    .join(', ');
}
