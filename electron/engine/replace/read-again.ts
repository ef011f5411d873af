import { sum } from 'd3-array';
import type { ChangeList } from '@shared/binding/change';
import { holdsAlike } from '@shared/binding/columns';
import { formatList, quote } from '@shared/core/format';
import { attempt, unwrap, type Outcome } from '@shared/core/problem';
import type { ReadingOptions } from '@shared/core/work/reading';
import { matchColumns } from '@shared/table/matching';
import { columnsByName, type Table } from '@shared/table/table';

export type Read = (options: ReadingOptions) => Promise<Table>;

interface Tried {
  reading: ReadingOptions;
  outcome: Outcome<Table>;
}

/** The options that depend on how a file was saved, and not on what it holds. */
const LAYOUT = {
  separator: 'separator',
  quoting: 'quoting',
  decimal: 'decimal mark',
  encoding: 'encoding',
  headerRow: 'header row',
  dataRow: 'first data row',
  dateOrder: 'order of dates',
} as const;
const LAYOUT_KEYS = Object.keys(LAYOUT) as (keyof typeof LAYOUT)[];

/** What a file may leave open, by the code that says so. */
const AMBIGUITIES = [
  ['ambiguous-decimal', 'decimal'],
  ['ambiguous-date', 'dateOrder'],
  ['ambiguous-year', 'dateOrder'],
] as const;

async function tryReading(read: Read, reading: ReadingOptions): Promise<Tried> {
  const outcome = await attempt(() => read(reading));
  if (!outcome.ok && ['cancelled', 'internal'].includes(outcome.problem.code)) unwrap(outcome);
  return { reading, outcome };
}

/** Each old column scores 1 if it is there, and 2 if its kind is too. */
function likeness(old: Table, { outcome }: Tried): number {
  if (!outcome.ok) return 0;
  const columns = columnsByName(outcome.value);
  return sum(matchColumns(old.columns, [...columns.keys()]), (name, place) => {
    const column = columns.get(name ?? '');
    return column ? 1 + Number(holdsAlike(old.columns[place], column)) : 0;
  });
}

async function askForSheet(read: Read, tried: Tried, list: ChangeList): Promise<Tried> {
  const { reading, outcome } = tried;
  if (outcome.ok || outcome.problem.code !== 'no-such-sheet') return tried;
  const found = await tryReading(read, { sheet: undefined });
  if (!found.outcome.ok) return tried;
  const { sheet: likely, sheets = [] } = found.outcome.value.reading;
  const answer = list.ask(
    'sheet-gone',
    `The sheet ${quote(reading.sheet ?? '')} is gone.`,
    sheets.map((what) => ({
      do: 'sheet' as const,
      what,
      label: `Read ${quote(what)}`,
      ...(what === likely && { isLikely: true as const }),
    })),
  );
  return tryReading(read, { ...reading, sheet: answer?.what ?? likely });
}

/** A correction that suited the old file may spoil one that was saved another way. */
async function askToDetect(old: Table, read: Read, kept: Tried, list: ChangeList): Promise<Tried> {
  const set = LAYOUT_KEYS.filter((key) => kept.reading[key] !== undefined);
  if (set.length === 0) return kept;
  const named = `the ${formatList(set.map((key) => LAYOUT[key]))} that you set`;
  const fit = likeness(old, kept);
  const unset = Object.fromEntries(set.map((key) => [key, undefined]));
  const detected =
    fit < 2 * old.columns.length ? await tryReading(read, { ...kept.reading, ...unset }) : kept;
  if (likeness(old, detected) <= fit) {
    if (kept.outcome.ok) list.note('reading-kept', `The file is read with ${named}.`);
    return kept;
  }
  const answer = list.ask(
    'reading-misfit',
    `This file seems to be saved another way, and fits better without ${named}.`,
    [
      { do: 'detect', what: 'reading', label: 'Work out how to read it', isLikely: true },
      { do: 'accept', what: 'reading', label: 'Read it as I set' },
    ],
  );
  return answer?.do === 'accept' ? kept : detected;
}

/** A month's rows may not show what the old file did, as when every day is the first. */
async function settleAsBefore(old: Table, read: Read, first: Tried, list: ChangeList): Promise<Tried> {
  let tried = first;
  for (const [code, key] of AMBIGUITIES) {
    const { reading, outcome } = tried;
    const isOpen = (outcome.ok ? outcome.value.warnings : [outcome.problem]).some(
      (doubt) => doubt.code === code,
    );
    const wasShown =
      old.reading[key] !== undefined &&
      (key === 'dateOrder' || old.reading.format === 'text') &&
      !old.warnings.some((doubt) => doubt.code === code);
    if (!isOpen || !wasShown) continue;
    const settled = await tryReading(read, { ...reading, [key]: old.reading[key] });
    if (likeness(old, settled) < Math.max(1, likeness(old, tried))) continue;
    list.note(
      'reading-as-before',
      `The file does not show its ${LAYOUT[key]}, so that of ${quote(old.name)} is taken.`,
    );
    tried = settled;
  }
  return tried;
}

/** Reads the file that is to replace `old`. What the user set is kept, and all else is worked out anew. */
export async function readAgain(
  old: Table,
  options: ReadingOptions,
  read: Read,
  list: ChangeList,
): Promise<Tried> {
  const onSheet = await askForSheet(read, await tryReading(read, options), list);
  return settleAsBefore(old, read, await askToDetect(old, read, onSheet, list), list);
}
