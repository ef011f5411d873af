import { basename } from 'node:path';
import { quote } from '@shared/core/format';
import { isCodePage, type ReadingOptions } from '@shared/core/work/reading';
import { assembleTable } from '@shared/table/assemble';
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

/** Reads a table in any format. `progress` is called often, and may throw to cancel. */
export function readTable(
  path: string,
  options: ReadingOptions,
  progress: (share: number) => void,
): Promise<Table> {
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
