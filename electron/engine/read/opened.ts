import type { Reading } from '@shared/core/work/reading';
import type { Assembled } from '@shared/table/assemble';
import type { DecimalMark, Layout, ReadContext, RowSource } from '@shared/table/source';
import type { Walk } from './cursor';
import type { Dialect } from './dialect';

/** A file whose format is known, and whose rows can be walked any number of times. */
export interface Opened extends Omit<RowSource, 'collect'> {
  /** With the options that the file itself settles. */
  context: ReadContext;
  /** Never fewer than the data rows, so that columns can be allocated once. */
  mostRows(): number;
  walk(layout: Layout, decimal: DecimalMark | undefined): Walk;
  /** Of delimited text: the dialect that fits all of the rows, if the first rows misled. */
  betterDialect?(layout: Layout): Dialect | undefined;
  /** Adds what is particular to the format, and leaves out what means nothing for it. */
  reading(found: Assembled['reading']): Reading;
}
