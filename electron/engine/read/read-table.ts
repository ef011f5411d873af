import { basename } from 'node:path';
import { quote } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import type { OnProgress } from '@shared/core/progress';
import { isCodePage, type ReadingOptions } from '@shared/core/work/reading';
import { assembleTable, layoutOf } from '@shared/table/assemble';
import { excerpt } from '@shared/table/cells';
import { decodedWord } from '@shared/table/decoded-word';
import type { ReadContext, RowSource } from '@shared/table/source';
import { isNumeric, type Column, type Table } from '@shared/table/table';
import { collectRows } from './collect';
import { withOpened } from './open';

function checkCharacters(columns: Column[], { warnings, tick }: ReadContext): void {
  const isDamaged = (text: string): boolean => {
    tick();
    return text.includes('\ufffd');
  };
  for (const column of columns) {
    const damaged = isDamaged(column.name)
      ? column.name
      : !isNumeric(column) && column.levels.find(isDamaged);
    if (!damaged) continue;
    const message = `Some characters could not be read, as in ${quote(excerpt(damaged))}. Try another encoding.`;
    warnings.push({ code: 'damaged-characters', message });
    return;
  }
}

function readOnce(path: string, options: ReadingOptions, progress: OnProgress): Promise<Table> {
  return withOpened(path, options, progress, (opened, input, survey) => {
    const { context } = opened;
    const collect: RowSource['collect'] = (layout, verbatim, decimal) => {
      const collected = collectRows(
        () => opened.walk(layout, decimal),
        opened.mostRows(),
        verbatim,
        context.file,
      );
      input.checkUnchanged();
      return collected;
    };
    const assembled = assembleTable({ ...opened, collect }, context);
    const { hash } = survey();
    input.checkUnchanged();
    const { rows, columns } = assembled;
    const reading = opened.reading(assembled.reading);
    if (reading.encoding) checkCharacters(columns, context);
    if (isCodePage(reading.encoding)) reading.decodedWord = decodedWord(columns);
    if (options.mergeCase?.length) reading.mergeCase = options.mergeCase;
    progress(1);
    return { name: basename(path), hash, rows, columns, reading, warnings: context.warnings };
  });
}

/** Signs that the rows further down are written otherwise than the first ones showed. */
const DIALECT_DOUBTS = ['ragged-row', 'unclosed-quote', 'stray-quotes', 'rows-in-cell', 'short-rows'];

/** Reads a table in any format. `progress` is called often, and may throw to cancel. */
export async function readTable(path: string, options: ReadingOptions, progress: OnProgress): Promise<Table> {
  let reached = 0;
  const forward = (share: number): void => progress((reached = Math.max(reached, share)));
  const hasDoubt = ({ code }: { code: string }): boolean => DIALECT_DOUBTS.includes(code);
  const first = await readOnce(path, options, forward).catch((error: unknown) => {
    if (error instanceof Problem && hasDoubt(error)) return error;
    throw error;
  });
  if (!(first instanceof Problem) && !first.warnings.some(hasDoubt)) return first;
  const better = await withOpened(path, options, forward, (opened) =>
    opened.betterDialect?.(layoutOf(opened, opened.context).layout),
  );
  if (better) return readOnce(path, { ...options, ...better }, forward);
  if (first instanceof Problem) throw first;
  return first;
}
