const PLAIN = /^[!-~](?:[ -~]*[!-~])?$/;
const PADDING = /[\s\p{Cc}\u200b]/u;
const TERMINAL_COLOUR = /(?!\s)\p{Cc}\[[\d;]{0,20}m/gu;

/** Without spaces or invisible characters at its ends, and with accents and line breaks in one form. */
export function cleanText(cell: string): string {
  if (PLAIN.test(cell)) return cell;
  const text = cell.replace(TERMINAL_COLOUR, '');
  let [start, end] = [0, text.length];
  while (start < end && PADDING.test(text[start])) start++;
  while (start < end && PADDING.test(text[end - 1])) end--;
  return text.slice(start, end).replace(/\r\n?/g, '\n').normalize('NFC');
}

/** East Asian keyboards type full-width digits and letters. NFKC would also turn 10² into 102. */
export function narrow(text: string): string {
  return text.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'));
}

/** On one line, and short enough for a message. */
export function excerpt(text: string): string {
  return text.length > 60 ? `${excerpt(text.slice(0, 57))}…` : text.replace(/\s+/g, ' ');
}

const SPREADSHEET_ERROR =
  /^(?:#(?:N\/A|NV|(?:DIV\/0|VALUE|VALEUR|WERT|REF|BEZUG|NUM|ZAHL|NULL|SPILL|CALC|ERROR)!|NAME\?|#{2,})|Err:\d{3})$/;
const NEVER_A_LABEL =
  /^(?:|NA|na|NaN|nan|NAN|NaT|<NA>|NULL|null|\(null\)|\\N|[Nn]\/[Aa]|[Nn]\.[Aa]\.?|\?|\.|--+|[-–—])$/;
const NO_VALUE = /^(?:na|-?nan|null|none|nil|missing|n\.?d\.?|k\.a\.|\.{2,3})$/i;

export function isSpreadsheetError(text: string): boolean {
  return SPREADSHEET_ERROR.test(text);
}

/** "None" and "missing" are answers among labels, so they are not missing there. */
export function isMissingLabel(text: string, markers?: string[]): boolean {
  if (markers) return text === '' || markers.some((marker) => cleanText(marker) === text);
  return NEVER_A_LABEL.test(text) || isSpreadsheetError(text);
}

/** Whether a cleaned cell among numbers or dates is missing. */
export function isMissingValue(text: string, markers?: string[]): boolean {
  return isMissingLabel(text, markers) || (!markers && NO_VALUE.test(text));
}
