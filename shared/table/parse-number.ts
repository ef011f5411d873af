import { narrow } from './cells';
import type { DecimalMark } from './source';
import { truthOfWord } from './truths';
import { UNIT_AFTER, UNIT_BEFORE } from './units';

export interface ParsedNumber {
  /** May be infinite. */
  value: number;
  /** The percent sign, currency or unit beside it, or ''. */
  unit: string;
}

const LONGEST_NUMBER = 400;
/** Most cells are of this form, with a point that cannot be a thousands mark, and need none of the rest. */
const PLAIN = /^-?\d+(\.(?!\d{3}$)\d+)?$/;
/** Turns hexadecimal IDs away quickly: no number or unit has these letters between digits. */
const ID_LIKE = /\d[a-dfA-DF]+\d/;
const INFINITY = /^[+-]?(?:inf|infinity|∞|1\.#INF)$/i;
const PARTS = new RegExp(
  `^([+-]?)(?:(${UNIT_BEFORE}) ?([+-]?))?([\\d.,](?:[\\d.,' ]*[\\d.,])?)([eE][+-]?\\d+)?(?:( ?)(${UNIT_AFTER}))?$`,
  'u',
);

/** Thousands in groups of three, with one mark throughout, or India's 12,34,567. */
const DIGITS: Record<DecimalMark, RegExp> = {
  '.': /^(\d*|[1-9]\d{0,2}([,' ])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$/,
  ',': /^(\d*|[1-9]\d{0,2}([.' ])\d{3}(?:\2\d{3})*)(?:,(\d*))?$/,
};

function inPlainSigns(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  return narrow(text).replace(/[−–]/g, '-').replace(/’/g, "'").replace(/\s/g, ' ');
}

/** Accounts have "(5)", "$ (5)" or "5.00-" for -5, and "$ -" or "- €" for 0. A bare "2000-" is a label. */
function withoutAccounting(text: string): string {
  if (text.endsWith(')')) return text.replace(/^(\p{Sc}?) *\((.*)\)$/u, '-$1$2');
  if (text.at(-1) !== '-' && text[0] !== '-') return text;
  return text.replace(/^(\p{Sc}) *-$|^- *(\p{Sc})$/u, '0 $1$2').replace(/^(\d[\d.,' ]*[.,]\d+)-$/, '-$1');
}

/** A cleaned cell as a number, or null. "12%" is 12, and an accountant's "(12)" is -12. */
export function parseNumber(cell: string, decimal: DecimalMark): ParsedNumber | null {
  if (cell.length > LONGEST_NUMBER) return null;
  const plain = PLAIN.exec(cell);
  if (plain) return plain[1] && decimal === ',' ? null : { value: Number(cell), unit: '' };
  if (ID_LIKE.test(cell)) return null;
  const text = inPlainSigns(cell);
  if (INFINITY.test(text)) return { value: text.startsWith('-') ? -Infinity : Infinity, unit: '' };
  const parts = PARTS.exec(withoutAccounting(text));
  if (!parts) return null;
  const [, sign, before = '', innerSign = '', digits, exponent = '', space, after = ''] = parts;
  // "3B" and "1990s" are labels far more often than measurements.
  if ((before && after) || (!space && /^[a-z]$/i.test(after))) return null;
  const split = DIGITS[decimal].exec(digits);
  if (!split) return null;
  const value = Number(`${sign}${innerSign}${split[1].replace(/\D/g, '')}.${split[3] ?? ''}${exponent}`);
  return Number.isNaN(value) ? null : { value, unit: before || after };
}

/** Digits that a number would not give back: leading zeros, or more than a float64 is sure to keep. */
export function isCode(text: string): boolean {
  return /^(?:0\d+|[+-]?\d{16,})$/.test(text);
}

export function looksLikeNumber(text: string): boolean {
  return (parseNumber(text, '.') ?? parseNumber(text, ',')) !== null;
}

const BOUND = /^(?:([<≤＜])|[>≥＞])=? ?/;

/**
 * A measurement past a limit of detection, or null. "<0.5" is half its limit, the usual substitute (US EPA, 2000,
 * QA/G-9, 4.7.1). ">100" is its limit, and so is a lower limit that is not positive.
 */
export function parseCensored(cell: string, decimal: DecimalMark): ParsedNumber | null {
  const bound = BOUND.exec(cell);
  const limit = bound && parseNumber(cell.slice(bound[0].length), decimal);
  return limit && bound[1] && limit.value > 0 ? { ...limit, value: limit.value / 2 } : limit;
}

/** "2E1" may be a ward or a well: programs write an exponent with a sign or after a decimal mark. */
export function isExponentLike(text: string): boolean {
  return /^\d+E\d+$/.test(text);
}

/** The seconds in "1:02:03", "1:02" (hours and minutes) or "2:03.5" (minutes and seconds), or null. */
function parseClock(text: string): ParsedNumber | null {
  const match = /^(\d+):([0-5]\d)(?::([0-5]\d))?(?:[.,](\d+))?$/.exec(text);
  if (!match) return null;
  const [, first, second, third = '', fraction = ''] = match;
  const [hours, minutes, seconds] = fraction && !third ? ['', first, second] : [first, second, third];
  const whole = 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds);
  return { value: Number(`${whole}.${fraction}`), unit: '' };
}

/** A cell of a column that is known to hold numbers, where yes is 1, no is 0 and a time is its seconds. */
export function parseAsNumber(text: string, decimal: DecimalMark): ParsedNumber | null {
  const truth = truthOfWord(text);
  return truth ? { value: truth.value, unit: '' } : (parseNumber(text, decimal) ?? parseClock(text));
}
