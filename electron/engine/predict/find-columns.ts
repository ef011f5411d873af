import { basename } from 'node:path';
import { Problem } from '@shared/core/problem';
import { isCodePage, type Reading, type ReadingOptions } from '@shared/core/work/reading';
import type { InputField } from '@shared/predict/inputs';
import { matchColumns, requireColumns } from '@shared/table/matching';
import { readColumnNames } from '../read/open';

export interface FoundColumns {
  options: ReadingOptions;
  /** All of the file's. */
  names: string[];
  /** The file's name for each input. */
  matched: string[];
}

/** A short file may not show its code page, its header or what separates its cells, but the training file did. */
function layoutsToTry({ headerRow, separator, quoting, sheet, encoding }: Reading): ReadingOptions[] {
  const sources: ReadingOptions[] = [{}];
  if (separator !== undefined) sources.push({ separator }, { separator, quoting });
  if (sheet !== undefined) sources.push({ sheet });
  if (isCodePage(encoding)) sources.push(...sources.map((source) => ({ ...source, encoding })));
  const headers = [...new Set([undefined, headerRow, 1])];
  return sources.flatMap((source) =>
    headers.map((line) => (line === undefined ? source : { ...source, headerRow: line })),
  );
}

/** Looks at the file's start only, so that a missing column is named at once. What the user chose always holds. */
export async function findColumns(
  path: string,
  chosen: ReadingOptions,
  inputs: InputField[],
  training: Reading,
  poll: () => void,
): Promise<FoundColumns> {
  let best: (Omit<FoundColumns, 'matched'> & { found: number }) | undefined;
  let firstProblem: Problem | undefined;
  for (const layout of layoutsToTry(training)) {
    const options = { ...layout, ...chosen };
    try {
      const names = await readColumnNames(path, options, poll);
      const found = matchColumns(inputs, names).filter((name) => name !== undefined).length;
      if (found > (best?.found ?? (firstProblem ? 0 : -1))) best = { options, names, found };
      if (found === inputs.length) break;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      firstProblem ??= error;
    }
  }
  if (!best) throw firstProblem ?? new Error('No layout was tried');
  return { ...best, matched: requireColumns(inputs, best.names, basename(path)) };
}
