import { randomUUID } from 'node:crypto';
import { quote, quoteList } from '@shared/core/format';
import { Problem, type Warning } from '@shared/core/problem';
import type { TableFile } from '@shared/core/work/source';
import type { PreparingStep } from '@shared/core/work/step';
import { joinedColumns } from '@shared/prepare/steps/join';
import { matchColumnNames } from '@shared/table/matching';
import { namesOf, type FurtherTables, type Table } from '@shared/table/table';
import { readTable } from '../engine/read/read-table';

export interface SourceFlags {
  append?: string[];
  join?: string;
  on?: string[];
}

function columnCalled(name: string, table: Table): string {
  const names = namesOf(table);
  const [found] = matchColumnNames([name], names);
  if (found !== undefined) return found;
  throw new Problem(
    'no-such-column',
    `${quote(table.name)} has no column ${quote(name)}. It has ${quoteList(names, 12)}.`,
  );
}

/** Reads the files of `--append` and `--join`. `paths` are in the order of the steps. */
export async function sourcesFromFlags(
  table: Table,
  { append = [], join, on = [] }: SourceFlags,
): Promise<{ steps: PreparingStep[]; further: FurtherTables; paths: string[] }> {
  if ((join === undefined) !== (on.length === 0))
    throw new Problem('bad-value', '--join FILE and --on KEY go together.');
  const further: FurtherTables = {};
  const read = async (path: string): Promise<TableFile> => {
    const id = randomUUID();
    further[id] = await readTable(path, {}, () => {});
    return { source: { id, name: further[id].name }, reading: {} };
  };
  const steps: PreparingStep[] = [];
  for (const path of append) steps.push({ do: 'append', file: await read(path) });
  if (join === undefined) return { steps, further, paths: append };
  const file = await read(join);
  const joined = further[file.source.id];
  const keys = on.map((text) => {
    const [column, other = column] = text.split(/=(.*)/s);
    return { column: columnCalled(column, table), other: columnCalled(other, joined) };
  });
  const [names, others] = [table, joined].map(namesOf);
  steps.push({ do: 'join', file, keys, columns: joinedColumns(names, others, keys, file.source) });
  return { steps, further, paths: [...append, join] };
}

/** What each further file gave, after the warnings of its reading. */
export function sourceNotes({ removals = [] }: Table, further: FurtherTables): Warning[] {
  return removals.flatMap(({ step, note = '' }) => {
    if (!('file' in step)) return [];
    const { name, warnings } = further[step.file.source.id];
    const all: Warning[] = [...warnings, { code: `${step.do}-note`, message: note, note: true }];
    return all.map(({ code, message, note }) => ({
      code,
      message: `From ${quote(name)}: ${message}`,
      ...(note && { note }),
    }));
  });
}
