import { Parser } from 'htmlparser2';

/** The standard's own limits. */
const [MOST_COLUMN_SPAN, MOST_ROW_SPAN] = [1000, 65_534];

class HtmlTable {
  /** @type {string[][]} */
  rows = [];
  /** @type {import('@e965/xlsx').Range[]} */
  merges = [];
  /** @type {number[]} For each column, the first row that no cell from above reaches. */
  freeFrom = [];
  /** @type {{ row: number, column: number, text: string } | undefined} */
  cell;
  column = 0;

  openRow() {
    this.closeCell();
    this.rows.push([]);
    this.column = 0;
  }

  /** @param {Record<string, string>} attributes */
  openCell({ colspan, rowspan }) {
    this.closeCell();
    if (this.rows.length === 0) this.openRow();
    const row = this.rows.length - 1;
    while (this.freeFrom[this.column] > row) this.column++;
    const { column } = this;
    const width = Math.min(Math.max(parseInt(colspan) || 1, 1), MOST_COLUMN_SPAN);
    const height = Math.min(Math.max(parseInt(rowspan) || 1, 1), MOST_ROW_SPAN);
    while (this.column < column + width) this.freeFrom[this.column++] = row + height;
    if (height > 1) this.merges.push({ s: { r: row, c: column }, e: { r: row + height - 1, c: column } });
    this.cell = { row, column, text: '' };
  }

  /** @param {string} text */
  add(text) {
    if (this.cell) this.cell.text += text;
  }

  closeCell() {
    if (!this.cell) return;
    const text = this.cell.text.replace(/[ \t\r\n]+/g, ' ').trim();
    if (text) this.rows[this.cell.row][this.cell.column] = text;
    this.cell = undefined;
  }
}

/**
 * The cells of each table of a page, as a browser shows them. SheetJS's own reader of HTML knows only a few
 * entities, and needs every closing tag.
 * @param {string} page
 */
export function htmlTables(page) {
  /** @type {HtmlTable[]} */
  const tables = [];
  /** @type {HtmlTable[]} */
  const open = [];
  let isCode = false;
  const parser = new Parser({
    onopentag(tag, attributes) {
      if (tag === 'table') {
        const table = new HtmlTable();
        tables.push(table);
        open.push(table);
      } else if (tag === 'tr') open.at(-1)?.openRow();
      else if (tag === 'td' || tag === 'th') open.at(-1)?.openCell(attributes);
      else if (['br', 'p', 'div', 'li'].includes(tag)) open.at(-1)?.add(' ');
      isCode = tag === 'script' || tag === 'style';
    },
    ontext(text) {
      if (!isCode) open.at(-1)?.add(text);
    },
    onclosetag(tag) {
      isCode = false;
      if (tag === 'table') open.pop()?.closeCell();
      else if (tag === 'td' || tag === 'th') open.at(-1)?.closeCell();
    },
  });
  parser.write(page);
  if (open.length > 0) throw new Error('The page ends inside a table');
  return tables.filter(({ rows }) => rows.length > 0);
}
