import type { Grid } from './grid';

const PLAIN_NUMBER = /^[-+]?\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?%?$/;
const FORMULA_START = /^\s*[=+\-@]/;

/** Excel then takes a cell as it is, and makes no date of "1-2" nor 7 of "007". */
const AS_TEXT = String.raw`mso-number-format:'\@';`;
/** It keeps any spreadsheet from seeing a formula, and a word processor shows nothing for it. */
const ZERO_WIDTH_SPACE = '&#8203;';
const RULE = '1px solid black';

function isFormula(cell: string): boolean {
  return FORMULA_START.test(cell) && !PLAIN_NUMBER.test(cell);
}

function onOneLine(cell: string): string {
  return cell.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ');
}

function textCell(cell: string): string {
  if (isFormula(cell)) return `'${cell}`;
  // A spreadsheet would take the quotes off, and run what is within them.
  return /^\s*"/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

/** Separated by tabs, for programs that take no HTML. */
export function gridText({ head, rows }: Grid): string {
  return [head, ...rows].map((cells) => cells.map(onOneLine).map(textCell).join('\t')).join('\n');
}

function htmlText(cell: string): string {
  const escaped = cell.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
  return isFormula(cell) ? ZERO_WIDTH_SPACE + escaped : escaped;
}

/** Ruled as a journal's table is: above and below the head, and at the foot. */
export function gridHtml({ head, rows, nameColumns }: Grid): string {
  const line = (cells: string[], tag: 'th' | 'td', rules: string): string => {
    const written = cells.map(onOneLine).map((cell, column) => {
      const isName = column < nameColumns;
      const format = tag === 'th' || isName || !PLAIN_NUMBER.test(cell) ? AS_TEXT : '';
      const style = `${format}${rules}padding:2px 8px;text-align:${isName ? 'left' : 'right'}`;
      return `<${tag} style="${style}">${htmlText(cell)}</${tag}>`;
    });
    return `<tr>${written.join('')}</tr>`;
  };
  const top = line(head, 'th', `border-top:${RULE};border-bottom:${RULE};`);
  const body = rows.map((cells, row) =>
    line(cells, 'td', row === rows.length - 1 ? `border-bottom:${RULE};` : ''),
  );
  return `<table style="border-collapse:collapse"><thead>${top}</thead><tbody>${body.join('')}</tbody></table>`;
}
