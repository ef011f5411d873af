import { sum } from 'd3-array';
import { formatCount, quote } from '../core/format';
import { Problem } from '../core/problem';
import { cleanText, isMissingValue, isSpreadsheetError } from './cells';
import { areFew, describeStrays, occurrences, Tally, type Draft } from './draft';
import {
  isCode,
  isExponentLike,
  looksLikeNumber,
  parseAsNumber,
  parseCensored,
  parseNumber,
} from './parse-number';
import type { DecimalMark, ReadContext } from './source';
import type { NumericColumn } from './table';
import { truthOfWord } from './truths';

/** As many different values as a rating scale has. */
const SCALE_POINTS = 11;
const RANGE = /^\D{0,3}(\d+(?:\.\d+)?)[ %]*(?:-|–|to)\D{0,3}?(\d+(?:\.\d+)?)\D*$/;

/** What a column's spellings are when read as numbers. */
class Findings {
  readonly valueOf: Float64Array;
  numbers: number;
  readonly strays = new Tally();
  readonly errors = new Tally();
  readonly infinite = new Tally();
  readonly codes = new Tally();
  readonly otherMark = new Tally();
  readonly censored = new Tally();
  /** By spelling. */
  readonly isCensored = new Set<number>();
  readonly exponents = new Tally();
  /** Some number has a sign or a decimal mark, as no code has. */
  hasMarks = false;
  /** Among the strays. */
  readonly truths = new Tally();
  readonly units = new Map<string, number>();

  constructor({ raw, rows, chosen }: Draft, decimal: DecimalMark, context: ReadContext) {
    this.valueOf = new Float64Array(raw.spellings.size).fill(NaN);
    this.numbers = raw.plainNumbers(rows);
    for (const cell of occurrences(raw, context)) {
      if (isMissingValue(cell.text, context.options.missingMarkers)) {
        if (isSpreadsheetError(cell.text)) this.errors.add(cell);
        continue;
      }
      const exact = chosen ? parseAsNumber(cell.text, decimal) : parseNumber(cell.text, decimal);
      const parsed = exact ?? parseCensored(cell.text, decimal);
      if (!parsed) {
        this.strays.add(cell);
        if (looksLikeNumber(cell.text)) this.otherMark.add(cell);
        if (truthOfWord(cell.text)) this.truths.add(cell);
        if (!chosen && 2 * this.strays.cells > rows) return;
        continue;
      }
      if (!exact) {
        this.censored.add(cell);
        this.isCensored.add(cell.index);
      }
      this.hasMarks ||= /[.,+-]/.test(cell.text);
      if (isCode(cell.text)) this.codes.add(cell);
      // 1E3 and 1E6 are powers of ten, as doses and counts have them.
      if (isExponentLike(cell.text) && !cell.text.startsWith('1E')) this.exponents.add(cell);
      if (parsed.unit) this.units.set(parsed.unit, (this.units.get(parsed.unit) ?? 0) + cell.count);
      if (Number.isFinite(parsed.value)) this.numbers += cell.count;
      else this.infinite.add(cell);
      this.valueOf[cell.index] = parsed.value;
    }
  }
}

/** The different exact numbers, until there are more than a scale has. Null where some have fractions. */
function wholeValues({ raw, rows }: Draft, { valueOf, isCensored }: Findings): number[] | null {
  const seen = new Set<number>();
  for (let row = 0; row < rows; row++) {
    const index = raw.spellingAt(row);
    const value = index < 0 ? raw.numbers[row] : valueOf[index];
    if (!Number.isFinite(value) || isCensored.has(index)) continue;
    if (!Number.isInteger(value)) return null;
    if (seen.size <= SCALE_POINTS) seen.add(value);
  }
  return [...seen];
}

/** As "0%", "1 - 10%" and "100%" are. A range that takes in one of the numbers, as "3-4" on a scale does, is a slip. */
function areBands(numbers: number[], { first }: Tally): boolean {
  const bands = first.filter(({ text }) => {
    const [, low, high] = RANGE.exec(text)?.map(Number) ?? [];
    return low < high && !numbers.some((value) => value > low && value <= high);
  });
  return bands.length > 0 && 2 * bands.length >= first.length;
}

/** Whether the cells that are no exact numbers are few enough for a column of numbers. */
function haveRoom({ numbers, strays, censored }: Findings, isScale: boolean): boolean {
  // On a scale, a word that keeps coming ("3+", ">3") is one more answer; among measurements ("<LOD") it is a gap.
  const others = isScale ? [strays, censored] : [strays];
  const [cells, distinct] = [sum(others, (tally) => tally.cells), sum(others, (tally) => tally.distinct)];
  const values = isScale ? numbers - censored.cells : numbers;
  if (cells <= 2 * distinct) return areFew(cells, values);
  return areFew(cells, isScale ? values / 5 : values * 5);
}

function holdsNumbers(
  draft: Draft,
  found: Findings,
  decimal: DecimalMark,
  { warnings }: ReadContext,
): boolean {
  const { numbers, strays, units, otherMark, censored, exponents, truths, infinite } = found;
  const areExponentsCodes = !found.hasMarks && 4 * exponents.cells > numbers + infinite.cells;
  const codes = areExponentsCodes ? exponents : found.codes;
  const column = `Column ${quote(draft.name)}`;
  if (strays.cells + codes.cells + censored.cells === 0 && units.size <= 1) return true;
  if (numbers + infinite.cells > strays.cells) {
    const whole = wholeValues(draft, found);
    const isScale = whole !== null && whole.length <= SCALE_POINTS;
    if (isScale && areBands(whole, strays)) return false;
    const isBinary = whole?.every((value) => value === 0 || value === 1);
    // TRUE among noughts and ones is no stray: the labels will be merged.
    if (isBinary && truths.cells > 0 && truths.cells === strays.cells) return false;
    if (codes.cells > 0 && whole) {
      const message = `${column} holds codes such as ${quote(codes.first[0].text)}, which are kept as typed.`;
      warnings.push({ code: 'codes', message, note: true });
      return false;
    }
    if (units.size > 1) {
      const [one, other] = [...units.keys()].map(quote);
      warnings.push({
        code: 'mixed-units',
        message: `${column} mixes ${one} with ${other}, so it is read as labels.`,
      });
      return false;
    }
    if (haveRoom(found, isScale)) return true;
  }
  if (2 * otherMark.cells > strays.cells) {
    const message =
      `${column} is read as labels: the file's decimal mark is a ${decimal === '.' ? 'point' : 'comma'}, ` +
      `which does not fit ${otherMark.describe()}.`;
    warnings.push({ code: 'mixed-decimals', message });
  } else if (numbers - censored.cells > strays.cells + censored.cells) {
    const message = `${column} is read as labels: besides numbers, it holds ${(strays.cells > 0 ? strays : censored).describe()}.`;
    warnings.push({ code: 'mixed-column', message });
  }
  return false;
}

function report(
  { name, chosen }: Draft,
  { numbers, strays, errors, codes, units, censored }: Findings,
  { warnings }: ReadContext,
): void {
  if (strays.cells > 0) warnings.push(describeStrays(name, 'number', strays));
  if (codes.cells > 0 && !chosen) {
    const message =
      `Column ${quote(name)} has fractions, so it is read as numbers, and with it what may be codes: ` +
      `${codes.describe()}. To keep them as typed, set the column’s kind to category.`;
    warnings.push({ code: 'possible-codes', message });
  }
  if (censored.cells > 0) {
    const message = `In column ${quote(name)}, a value below a limit counts as half that limit, and one above a limit as the limit: ${censored.describe()}.`;
    warnings.push({ code: 'detection-limits', message, note: true });
  }
  if (errors.cells > 0) {
    const message = `In column ${quote(name)}, spreadsheet errors count as missing: ${errors.describe()}.`;
    warnings.push({ code: 'error-cells', message, note: true });
  }
  for (const [unit, cells] of units) {
    const which =
      cells === numbers ? 'the numbers' : `${formatCount(cells)} of the ${formatCount(numbers)} numbers`;
    const message = `In column ${quote(name)}, ${quote(unit)} was taken off ${which}; nothing was converted.`;
    warnings.push({ code: 'unit-signs', message, ...(cells === numbers && { note: true }) });
  }
}

/** The column as numbers, or null, with the draft untouched, if it is of another kind. */
export function buildNumbers(draft: Draft, decimal: DecimalMark, context: ReadContext): NumericColumn | null {
  const { name, raw, rows, chosen } = draft;
  const found = new Findings(draft, decimal, context);
  if (!chosen && !holdsNumbers(draft, found, decimal, context)) return null;
  if (found.infinite.cells > 0) {
    const { text, line } = found.infinite.first[0];
    throw new Problem(
      'infinite-value',
      `Column ${quote(name)} holds an infinite value, ${quote(text)}, on line ${formatCount(line)} of ` +
        `${context.file}. Correct it, or list it among the missing markers.`,
    );
  }
  report(draft, found, context);
  const values = raw.toValues(rows, found.valueOf);
  for (const marker of context.options.missingMarkers ?? []) {
    context.tick(rows);
    const missing = parseNumber(cleanText(marker), decimal)?.value;
    if (missing === undefined) continue;
    for (let row = 0; row < rows; row++) if (values[row] === missing) values[row] = NaN;
  }
  return { kind: 'number', name, values };
}
