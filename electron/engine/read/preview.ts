import type { ReadContext, Row } from '@shared/table/source';
import { currentRow, type Cursor } from './cursor';

const MOST_ROWS = 200;
/** A wide table's preview stops at this many cells, once it has the fewest rows. */
const ENOUGH_CELLS = 1000;
const FEWEST_ROWS = 30;

/** The first filled rows. Those above a chosen header or first row of data do not count towards the preview's size. */
export class PreviewRows {
  readonly rows: Row[] = [];
  private counted = 0;
  private cells = 0;

  constructor(private readonly context: ReadContext) {}

  isFull(): boolean {
    return this.counted >= MOST_ROWS || (this.counted >= FEWEST_ROWS && this.cells >= ENOUGH_CELLS);
  }

  add(cursor: Cursor): void {
    this.context.tick(cursor.count);
    if (cursor.isBlankFrom(0)) return;
    const { headerRow = 0, dataRow = 0 } = this.context.options;
    if (cursor.line >= Math.max(headerRow, dataRow)) {
      this.counted++;
      this.cells += cursor.count;
    } else if (this.rows.length >= MOST_ROWS && cursor.line !== headerRow) {
      return;
    }
    this.rows.push(currentRow(cursor));
  }
}
