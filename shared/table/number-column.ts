import { formatCount, quote } from '../core/format';
import { Problem } from '../core/problem';
import { cleanText, isMissingValue, isSpreadsheetError } from './cells';
import { areFew, describeStrays, type Draft, occurrences, Tally } from './draft';
import { isCode, looksLikeNumber, parseNumber } from './parse-number';
import type { DecimalMark, ReadContext } from './source';
import type { NumericColumn } from './table';

/** As many different values as a rating scale has. */
const SCALE_POINTS = 11;
/** Words that have a value once the user asks for numbers. */
const ANSWERS = new Map(Object.entries({ true: '1', yes: '1', false: '0', no: '0' }));

/** What a column's spellings are when read as numbers. */
class Findings {
  readonly valueOf: Float64Array;
  numbers: number;
  readonly strays = new Tally();
  readonly errors = new Tally();
  readonly infinite = new Tally();
  readonly codes = new Tally();
  readonly otherMark = new Tally();
  readonly units = new Map<string, number>();

  constructor({ raw, rows, chosen }: Draft, decimal: DecimalMark, context: ReadContext) {
    this.valueOf = new Float64Array(raw.spellings.size).fill(NaN);
    this.numbers = raw.plainNumbers(rows);
    for (const cell of occurrences(raw, context)) {
      if (isMissingValue(cell.text, context.options.missingMarkers)) {
        if (isSpreadsheetError(cell.text)) this.errors.add(cell);
        continue;
      }
      const parsed = parseNumber((chosen && ANSWERS.get(cell.text.toLowerCase())) || cell.text, decimal);
      if (!parsed) {
        this.strays.add(cell);
        if (looksLikeNumber(cell.text)) this.otherMark.add(cell);
        if (!chosen && 2 * this.strays.cells > rows) return;
        continue;
      }
      if (isCode(cell.text)) this.codes.add(cell);
      if (parsed.unit) this.units.set(parsed.unit, (this.units.get(parsed.unit) ?? 0) + cell.count);
      if (Number.isFinite(parsed.value)) this.numbers += cell.count;
      else this.infinite.add(cell);
      this.valueOf[cell.index] = parsed.value;
    }
  }
}

/** Whether the numbers are measurements (some have fractions), a short scale of whole numbers, or neither. */
function natureOfValues({ raw, rows }: Draft, { valueOf }: Findings): 'fractions' | 'scale' | 'whole' {
  const seen = new Set<number>();
  for (let row = 0; row < rows; row++) {
    const index = raw.spellingAt(row);
    const value = index < 0 ? raw.numbers[row] : valueOf[index];
    if (!Number.isFinite(value)) continue;
    if (!Number.isInteger(value)) return 'fractions';
    if (seen.size <= SCALE_POINTS) seen.add(value);
  }
  return seen.size <= SCALE_POINTS ? 'scale' : 'whole';
}

function holdsNumbers(
  draft: Draft,
  found: Findings,
  decimal: DecimalMark,
  { warnings }: ReadContext,
): boolean {
  const { numbers, strays, codes, units, otherMark } = found;
  const column = `Column ${quote(draft.name)}`;
  if (strays.cells + codes.cells === 0 && units.size <= 1) return true;
  if (numbers > strays.cells) {
    const nature = natureOfValues(draft, found);
    if (codes.cells > 0 && nature !== 'fractions') {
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
    // On a scale, a word that keeps coming ("3+") is one more answer; among measurements ("<LOD") it is a gap.
    const recur = strays.cells > 2 * strays.distinct;
    const fit =
      nature === 'scale'
        ? areFew(strays.cells, recur ? numbers / 5 : numbers)
        : areFew(strays.cells, recur ? numbers * 5 : numbers);
    if (fit) return true;
  }
  if (2 * otherMark.cells > strays.cells) {
    const message =
      `${column} is read as labels: the file's decimal mark is a ${decimal === '.' ? 'point' : 'comma'}, ` +
      `which does not fit ${otherMark.describe()}.`;
    warnings.push({ code: 'mixed-decimals', message });
  } else if (numbers > strays.cells) {
    const message = `${column} is read as labels: besides numbers, it holds ${strays.describe()}.`;
    warnings.push({ code: 'mixed-column', message });
  }
  return false;
}

function report(
  { name, chosen }: Draft,
  { numbers, strays, errors, codes, units }: Findings,
  { warnings }: ReadContext,
): void {
  if (strays.cells > 0) warnings.push(describeStrays(name, 'number', strays));
  if (codes.cells > 0 && !chosen) {
    const message =
      `Column ${quote(name)} has fractions, so it is read as numbers, and with it what may be codes: ` +
      `${codes.describe()}. To keep them as typed, set the column’s kind to category.`;
    warnings.push({ code: 'possible-codes', message });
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
