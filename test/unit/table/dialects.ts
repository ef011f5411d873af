import iconv from 'iconv-lite';

export interface Dialect {
  separator?: string;
  decimal?: '.' | ',';
  encoding?: 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';
  byteOrderMark?: boolean;
  /** Used in turn. */
  lineEnds?: string[];
  quoting?: 'doubled' | 'backslash' | 'single';
  /** Some separators are repeated, and a missing cell is NA. */
  runs?: boolean;
  /** Missing cells at a row's end are left off. */
  shortRows?: boolean;
  quoteAll?: boolean;
  padded?: boolean;
  trailingSeparator?: boolean;
  noLastLineEnd?: boolean;
  /** Lines above the header, as typed. */
  above?: string[];
}

const QUOTED = {
  doubled: (text: string) => `"${text.replaceAll('"', '""')}"`,
  backslash: (text: string) => `"${text.replace(/["\\]/g, '\\$&')}"`,
  single: (text: string) => `'${text.replaceAll("'", "''")}'`,
};

/** Writes rows, the header first, as a program with these habits would. */
export function write(rows: (string | number | null)[][], dialect: Dialect): Buffer {
  const { separator = ',', decimal = '.', encoding = 'utf-8', lineEnds = ['\n'], above = [] } = dialect;
  const spell = (cell: string | number | null): string => {
    const text =
      typeof cell === 'number' ? String(cell).replace('.', decimal) : (cell ?? (dialect.runs ? 'NA' : ''));
    const needsQuotes = dialect.quoteAll || text.includes(separator) || /["\n]/.test(text);
    const written = needsQuotes ? QUOTED[dialect.quoting ?? 'doubled'](text) : text;
    return dialect.padded ? ` ${written} ` : written;
  };
  const end = dialect.trailingSeparator ? separator : '';
  const line = (row: (string | number | null)[], index: number): string =>
    (dialect.shortRows ? row.slice(0, row.findLastIndex((cell) => cell !== null) + 1) : row)
      .map(spell)
      .join(separator.repeat(dialect.runs ? 1 + (index % 3) : 1)) + end;
  const lines = [...above, ...rows.map(line)];
  const ended = lines.map((line, index) =>
    dialect.noLastLineEnd && index === lines.length - 1 ? line : line + lineEnds[index % lineEnds.length],
  );
  const mark = dialect.byteOrderMark && encoding !== 'windows-1252' ? '\ufeff' : '';
  return Buffer.from(iconv.encode(mark + ended.join(''), encoding));
}

/** Those that can write any Western text, and are found without being told. */
export const WESTERN_ENCODINGS = ['utf-8', 'utf-16le', 'utf-16be', 'windows-1252'] as const;
