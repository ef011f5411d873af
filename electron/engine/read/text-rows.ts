import { formatCount } from '@shared/core/format';
import { Problem, type Warning } from '@shared/core/problem';
import type { Layout } from '@shared/table/source';
import { currentRow } from './cursor';
import { DataRows, Lines } from './data-rows';
import { joinsRuns } from './dialect';
import { rowsInCells } from './misfits';
import type { Scanner } from './scanner';

/** The data rows of delimited text, with what its quotes and its end leave in doubt. */
export class TextRows extends DataRows {
  private readonly strayQuotes = new Lines();
  private readonly swallowing = new Lines();
  private lastStrayLine = -1;

  constructor(
    private readonly scanner: Scanner,
    layout: Layout,
    file: string,
  ) {
    super(scanner, layout, file);
  }

  override warnings(): Warning[] {
    const warnings = super.warnings();
    if (this.lastShortLine === this.scanner.line && (this.scanner.endsMidLine || this.short.count === 1)) {
      const message = `The last line (${formatCount(this.lastShortLine)}) stops short, so the file may have been cut off. Check that it is whole.`;
      warnings.push({ code: 'cut-off', message });
    }
    if (this.strayQuotes.count > 0) {
      const message = `A quotation mark that encloses no cell is kept as text in ${this.strayQuotes.describe('row')}.`;
      warnings.push({ code: 'stray-quotes', message, note: true });
    }
    if (this.swallowing.count > 0) {
      const message = `In ${this.swallowing.describe('row')}, a quoted cell spans lines that look like rows. If they are rows, choose another quoting.`;
      warnings.push({ code: 'rows-in-cell', message });
    }
    return warnings;
  }

  protected override isData(): boolean {
    const { scanner } = this;
    if (scanner.breaks > 0 && rowsInCells(scanner, this.width) > 0) this.swallowing.add(scanner.line);
    if (scanner.hasStrayQuote) this.strayQuotes.add((this.lastStrayLine = scanner.line));
    return super.isData();
  }

  protected override checkShortRow(): void {
    const { scanner, lastStrayLine } = this;
    if (scanner.endsMidLine) return;
    // The row may be the rest of that cell.
    if (scanner.line === lastStrayLine + 1) {
      const message = `A quotation mark on line ${formatCount(lastStrayLine)} of ${this.file} opens a cell and is never closed.`;
      throw new Problem('unclosed-quote', message);
    }
    // Nothing shows which of its cells is the empty one.
    if (joinsRuns(scanner.dialect.separator)) throw this.ragged(currentRow(scanner));
    super.checkShortRow();
  }
}
