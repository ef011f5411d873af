import iconv from 'iconv-lite';

export interface Dialect {
  separator?: string;
  decimal?: '.' | ',';
  encoding?: 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';
  byteOrderMark?: boolean;
  /** Used in turn. */
  lineEnds?: string[];
  quoteAll?: boolean;
  padded?: boolean;
  trailingSeparator?: boolean;
  noLastLineEnd?: boolean;
  /** Lines above the header, as typed. */
  above?: string[];
}

/** Writes rows, the header first, as a program with these habits would. */
export function write(rows: (string | number | null)[][], dialect: Dialect): Buffer {
  const { separator = ',', decimal = '.', encoding = 'utf-8', lineEnds = ['\n'], above = [] } = dialect;
  const spell = (cell: string | number | null): string => {
    const text = typeof cell === 'number' ? String(cell).replace('.', decimal) : (cell ?? '');
    const needsQuotes = dialect.quoteAll || text.includes(separator) || /["\n]/.test(text);
    const written = needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
    return dialect.padded ? ` ${written} ` : written;
  };
  const end = dialect.trailingSeparator ? separator : '';
  const lines = [...above, ...rows.map((row) => row.map(spell).join(separator) + end)];
  const ended = lines.map((line, index) =>
    dialect.noLastLineEnd && index === lines.length - 1 ? line : line + lineEnds[index % lineEnds.length],
  );
  const mark = dialect.byteOrderMark && encoding !== 'windows-1252' ? '\ufeff' : '';
  return Buffer.from(iconv.encode(mark + ended.join(''), encoding));
}

/** Those that can write any Western text, and are found without being told. */
export const WESTERN_ENCODINGS = ['utf-8', 'utf-16le', 'utf-16be', 'windows-1252'] as const;
