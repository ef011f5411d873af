import { sum } from 'd3-array';
import { attempt, Problem } from '@shared/core/problem';
import type { OnProgress } from '@shared/core/progress';
import { givenOptions, isCodePage, type Reading, type ReadingOptions } from '@shared/core/work/reading';
import type { InputField } from '@shared/predict/inputs';
import { concerning } from '@shared/present/warnings';
import { isNumeric, namesOf, type Table } from '@shared/table/table';
import { readTable } from '../read/read-table';
import { findColumns } from './find-columns';
import { settleMarkerLevels } from './marker-levels';

export interface ReadRows {
  table: Table;
  /** With all that was taken over from training; `readCells` needs these. */
  options: ReadingOptions;
}

type Read = (options: ReadingOptions) => Promise<Table>;

/** Warnings about how a column's kind or levels were guessed, which training has settled. */
const SETTLED = new Set(['na-label', 'codes', 'no-header']);

/** Reads the file by its own evidence, and where that is not enough, with the change that `remedies` has for the problem. */
async function readWithRemedies(
  read: Read,
  options: ReadingOptions,
  remedies: Partial<Record<string, ReadingOptions>>,
): Promise<ReadRows> {
  try {
    return { table: await read(options), options };
  } catch (error) {
    const code = error instanceof Problem ? error.code : '';
    if (!remedies[code]) throw error;
    return readWithRemedies(read, { ...options, ...remedies[code] }, { ...remedies, [code]: undefined });
  }
}

function countGaps({ columns }: Table, names: string[]): number {
  const inputs = columns.filter(isNumeric).filter(({ name }) => names.includes(name));
  return sum(inputs, ({ values }) => values.reduce((count, value) => count + Number(Number.isNaN(value)), 0));
}

/** A few rows can point the wrong way, so a file that is laid out like the training file keeps its conventions if they fit. */
async function preferTraining(
  read: Read,
  own: ReadRows,
  training: Reading,
  inputs: string[],
): Promise<ReadRows> {
  const { reading } = own.table;
  const isAlike = reading.format === training.format && reading.separator === training.separator;
  // A year of two digits in front is only ever a guess.
  const doubted = reading.dateOrder === 'ymd' ? (['dateOrder'] as const) : [];
  let kept = own;
  for (const key of isAlike ? (['decimal', 'dateOrder'] as const) : doubted) {
    if (own.options[key] || !training[key] || !reading[key] || reading[key] === training[key]) continue;
    const options = { ...kept.options, [key]: training[key] };
    const table = await read(options);
    if (countGaps(table, inputs) <= countGaps(kept.table, inputs)) kept = { table, options };
  }
  return kept;
}

/** A few words may not show their code page, so that of training holds if it gives as many known labels. */
async function preferTrainingCodePage(
  read: Read,
  own: ReadRows,
  { encoding }: Reading,
  levelsOf: Map<string, string[]>,
): Promise<ReadRows> {
  const found = own.table.reading.encoding;
  if (own.options.encoding || found === encoding || !isCodePage(found) || !isCodePage(encoding)) return own;
  const options = { ...own.options, encoding };
  const other = await attempt(() => read(options));
  const countKnown = ({ columns }: Table): number =>
    sum(columns, (column) => {
      const known = new Set(levelsOf.get(column.name));
      return isNumeric(column) ? 0 : column.levels.filter((level) => known.has(level)).length;
    });
  if (!other.ok || countKnown(other.value) < countKnown(own.table)) return own;
  const names = namesOf(other.value);
  return options.kinds?.every(({ column }) => names.includes(column)) ? { table: other.value, options } : own;
}

/** Reads rows to predict as the same rows in the training file would have been read. `chosen` are the user's corrections. */
export async function readNewRows(
  path: string,
  chosen: ReadingOptions,
  inputs: InputField[],
  training: Reading,
  progress: OnProgress,
): Promise<ReadRows> {
  let reached = 0;
  const forward = (share: number): void => progress((reached = Math.max(reached, share)));
  const read: Read = (options) => readTable(path, options, forward);
  const given = givenOptions(chosen);
  const markers = training.missingMarkers && { missingMarkers: training.missingMarkers };
  const found = await findColumns(path, { ...markers, ...given }, inputs, training, () => forward(0));
  const { names, matched } = found;

  // As text, labels keep their own spelling until they are matched with those of training.
  const kinds = inputs.map(({ kind }, index) => ({
    column: matched[index],
    kind: kind === 'category' ? ('text' as const) : kind,
  }));
  const others = names.filter((name) => !matched.includes(name));
  const kindsOfOthers = chosen.kinds?.filter(({ column }) => others.includes(column)) ?? [];
  const own = await readWithRemedies(
    read,
    { ...found.options, kinds: [...kinds, ...kindsOfOthers] },
    {
      'ambiguous-decimal': training.format === 'text' ? { decimal: training.decimal } : undefined,
      'ambiguous-date': { dateOrder: training.dateOrder },
      'ambiguous-year': { dateOrder: training.dateOrder },
      // It does no harm in a column that the model ignores.
      'infinite-value': { kinds: [...kinds, ...others.map((column) => ({ column, kind: 'text' as const }))] },
    },
  );

  const levelsOf = new Map(inputs.flatMap(({ levels }, index) => (levels ? [[matched[index], levels]] : [])));
  const decoded = await preferTrainingCodePage(read, own, training, levelsOf);
  const { table, options } = await preferTraining(read, decoded, training, matched);
  const settled = await settleMarkerLevels({ path, options, table }, levelsOf, forward);
  const warnings = concerning(table.warnings, matched).filter(({ code }) => !SETTLED.has(code));
  return { table: { ...settled, warnings }, options };
}
