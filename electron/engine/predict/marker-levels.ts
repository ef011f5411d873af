import type { OnProgress } from '@shared/core/progress';
import { recode, tidyLevels } from '@shared/prepare/levels';
import { cleanText, isMissingLabel } from '@shared/table/cells';
import type { ReadingOptions } from '@shared/core/work/reading';
import { isNumeric, type LabelColumn, type Table } from '@shared/table/table';
import { readCells } from '../read/read-cells';

interface Unsettled {
  position: number;
  column: LabelColumn;
  /** The code of each spelling such as "NA" that was a level in training. */
  codeOf: Map<string, number>;
}

/**
 * Whether "NA" or "-" is a level or a gap depends on a column's other labels, which a new file may lack.
 * This settles it as in training. `levelsOf` has the training levels under the new file's column names.
 */
export async function settleMarkerLevels(
  { path, options, table }: { path: string; options: ReadingOptions; table: Table },
  levelsOf: Map<string, string[]>,
  progress: OnProgress,
): Promise<Table> {
  const isMarker = (level: string): boolean => isMissingLabel(level, options.missingMarkers);
  const unsettled = table.columns.flatMap((column, position): Unsettled[] => {
    const meant = levelsOf.get(column.name)?.filter(isMarker);
    if (!meant || isNumeric(column) || (meant.length === 0 && !column.levels.some(isMarker))) return [];
    const levels = [...new Set([...column.levels, ...meant])];
    const codes = recode(
      column.codes,
      column.levels.map((level, code) => (isMarker(level) && !meant.includes(level) ? -1 : code)),
    );
    const codeOf = new Map(meant.map((level) => [level, levels.indexOf(level)]));
    return [{ position, column: { ...column, levels, codes }, codeOf }];
  });

  const gappy = unsettled.filter(({ column, codeOf }) => codeOf.size > 0 && column.codes.includes(-1));
  if (gappy.length > 0) {
    await readCells(path, options, table, progress, (_, rows) => {
      let row = 0;
      for (const cells of rows) {
        for (const { position, column, codeOf } of gappy) {
          if (column.codes[row] < 0)
            column.codes[row] = codeOf.get(cleanText(String(cells[position] ?? ''))) ?? -1;
        }
        row++;
      }
    });
  }
  const columns = [...table.columns];
  for (const { position, column } of unsettled) columns[position] = tidyLevels(column);
  return { ...table, columns };
}
