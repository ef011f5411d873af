import { formatDate } from '../table/table';
import { isBlankValue, type Value, type ValueType } from './expression';
import {
  calendarDate,
  compareValues,
  daysOfDate,
  numberAsText,
  roundAway,
  textAsNumber,
  truthAsText,
} from './scalars';

export type Signature = [takes: ValueType[], gives: ValueType];

export interface FormulaFunction {
  /** The first that fits the arguments is taken. */
  signatures: Signature[];
  /** A result that is not finite becomes a blank. */
  compute: (a: never, b: never, c: never) => Value | boolean;
  /** Any other function gives a blank wherever an argument is blank. */
  seesBlanks?: true;
  /** It takes any number of arguments, which the tree holds two at a time. */
  repeats?: true;
  /** Stands for a last argument that is left out. */
  lastDefault?: number;
  /** Why it may give a blank of its own, after "because". */
  fails?: string;
  /** How it is called, and what it gives. A function without this cannot be typed by its name. */
  help?: [usage: string, gives: string];
}

const TYPES: ValueType[] = ['number', 'date', 'text', 'truth'];
const OF_NUMBER: Signature[] = [[['number'], 'number']];
const OF_NUMBERS: Signature[] = [[['number', 'number'], 'number']];
const OF_DATE: Signature[] = [[['date'], 'number']];
const EXTREME: Signature[] = [...OF_NUMBERS, [['date', 'date'], 'date']];
const LOGICAL: Signature[] = [[['truth', 'truth'], 'truth']];
const PART_OF_TEXT: Signature[] = [[['text', 'number'], 'text']];
const BY_ZERO = 'of a division by zero';
const NO_LOGARITHM = 'zero or less has no logarithm';
const NO_TEXT = 'no text is left';

function comparison(holds: (order: number) => boolean): FormulaFunction {
  return {
    signatures: TYPES.map((type) => [[type, type], 'truth']),
    compute: (a: Value, b: Value) => holds(compareValues(a, b)),
  };
}

function textTest(
  usage: string,
  gives: string,
  holds: (text: string, part: string) => boolean,
): FormulaFunction {
  return {
    signatures: [[['text', 'text'], 'truth']],
    compute: (text: string, part: string) => holds(text.toLowerCase(), part.toLowerCase()),
    help: [usage, gives],
  };
}

const TABLE = {
  '+': {
    signatures: [...OF_NUMBERS, [['date', 'number'], 'date'], [['number', 'date'], 'date']],
    compute: (a: number, b: number) => a + b,
  },
  '-': {
    signatures: [...OF_NUMBERS, [['date', 'date'], 'number'], [['date', 'number'], 'date']],
    compute: (a: number, b: number) => a - b,
  },
  '*': { signatures: OF_NUMBERS, compute: (a: number, b: number) => a * b },
  '/': { signatures: OF_NUMBERS, compute: (a: number, b: number) => a / b, fails: BY_ZERO },
  '^': { signatures: OF_NUMBERS, compute: (a: number, b: number) => a ** b, fails: 'a power has no value' },
  '&': { signatures: [[['text', 'text'], 'text']], compute: (a: string, b: string) => a + b },
  '=': comparison((order) => order === 0),
  '<>': comparison((order) => order !== 0),
  '<': comparison((order) => order < 0),
  '<=': comparison((order) => order <= 0),
  '>': comparison((order) => order > 0),
  '>=': comparison((order) => order >= 0),
  negate: { signatures: OF_NUMBER, compute: (a: number) => -a },

  truthToNumber: { signatures: [[['truth'], 'number']], compute: (a: number) => a },
  numberToTruth: { signatures: [[['number'], 'truth']], compute: (a: number) => a !== 0 },
  numberToText: { signatures: [[['number'], 'text']], compute: numberAsText },
  dateToText: { signatures: [[['date'], 'text']], compute: formatDate },
  truthToText: { signatures: [[['truth'], 'text']], compute: truthAsText },

  IF: {
    signatures: TYPES.map((type) => [['truth', type, type], type]),
    compute: (test: number, yes: Value, no: Value) => (test === 1 ? yes : test === 0 ? no : NaN),
    seesBlanks: true,
    help: ['IF(condition, then, otherwise)', 'One value or the other'],
  },
  AND: {
    signatures: LOGICAL,
    compute: (a: number, b: number) => (a === 0 || b === 0 ? 0 : a * b),
    seesBlanks: true,
    repeats: true,
    help: ['AND(condition, …)', 'Whether all hold'],
  },
  OR: {
    signatures: LOGICAL,
    compute: (a: number, b: number) => (a === 1 || b === 1 ? 1 : a + b),
    seesBlanks: true,
    repeats: true,
    help: ['OR(condition, …)', 'Whether any holds'],
  },
  NOT: {
    signatures: [[['truth'], 'truth']],
    compute: (a: number) => !a,
    help: ['NOT(condition)', 'The opposite'],
  },
  ISBLANK: {
    signatures: TYPES.map((type) => [[type], 'truth']),
    compute: isBlankValue,
    seesBlanks: true,
    help: ['ISBLANK(value)', 'Whether it is missing'],
  },
  IFBLANK: {
    signatures: TYPES.map((type) => [[type, type], type]),
    compute: (value: Value, instead: Value) => (isBlankValue(value) ? instead : value),
    seesBlanks: true,
    help: ['IFBLANK(value, instead)', 'The value, or another for a blank'],
  },

  ABS: { signatures: OF_NUMBER, compute: Math.abs, help: ['ABS(number)', 'The number without its sign'] },
  SQRT: {
    signatures: OF_NUMBER,
    compute: Math.sqrt,
    fails: 'a negative number has no square root',
    help: ['SQRT(number)', 'The square root'],
  },
  LOG: {
    signatures: OF_NUMBERS,
    compute: (a: number, base: number) => (base > 0 ? Math.log10(a) / Math.log10(base) : NaN),
    lastDefault: 10,
    fails: NO_LOGARITHM,
    help: ['LOG(number, base)', 'The logarithm; the base is 10 if left out'],
  },
  LN: {
    signatures: OF_NUMBER,
    compute: Math.log,
    fails: NO_LOGARITHM,
    help: ['LN(number)', 'The natural logarithm'],
  },
  EXP: { signatures: OF_NUMBER, compute: Math.exp, help: ['EXP(number)', 'e to that power'] },
  MIN: {
    signatures: EXTREME,
    compute: (a: number, b: number) => Math.min(a, b),
    repeats: true,
    help: ['MIN(value, value, …)', 'The smallest, within the row'],
  },
  MAX: {
    signatures: EXTREME,
    compute: (a: number, b: number) => Math.max(a, b),
    repeats: true,
    help: ['MAX(value, value, …)', 'The largest, within the row'],
  },
  SUM: {
    signatures: OF_NUMBERS,
    compute: (a: number, b: number) => a + b,
    repeats: true,
    help: ['SUM(number, number, …)', 'The total, within the row; blank if any is'],
  },
  // The tree holds the total, which the parser divides by the count.
  AVERAGE: {
    signatures: OF_NUMBERS,
    compute: (a: number, b: number) => a + b,
    repeats: true,
    help: ['AVERAGE(number, number, …)', 'The mean, within the row; blank if any is'],
  },
  ROUND: {
    signatures: OF_NUMBERS,
    compute: roundAway,
    lastDefault: 0,
    help: ['ROUND(number, decimals)', 'Rounded, with a half away from zero'],
  },
  INT: {
    signatures: OF_NUMBER,
    compute: Math.floor,
    help: ['INT(number)', 'Rounded down to a whole number'],
  },
  MOD: {
    signatures: OF_NUMBERS,
    compute: (a: number, b: number) => a - b * Math.floor(a / b),
    fails: BY_ZERO,
    help: ['MOD(number, divisor)', 'The remainder'],
  },

  YEAR: {
    signatures: OF_DATE,
    compute: (days: number) => calendarDate(days).getUTCFullYear(),
    help: ['YEAR(date)', 'The year'],
  },
  MONTH: {
    signatures: OF_DATE,
    compute: (days: number) => calendarDate(days).getUTCMonth() + 1,
    help: ['MONTH(date)', 'The month, from 1 to 12'],
  },
  DAY: {
    signatures: OF_DATE,
    compute: (days: number) => calendarDate(days).getUTCDate(),
    help: ['DAY(date)', 'The day of the month'],
  },
  WEEKDAY: {
    signatures: OF_DATE,
    compute: (days: number) => calendarDate(days).getUTCDay() + 1,
    help: ['WEEKDAY(date)', '1 for Sunday to 7 for Saturday'],
  },
  HOUR: {
    signatures: OF_DATE,
    compute: (days: number) => calendarDate(days).getUTCHours(),
    help: ['HOUR(date)', 'The hour, from 0 to 23'],
  },
  DAYS: {
    signatures: [[['date', 'date'], 'number']],
    compute: (end: number, start: number) => Math.floor(end) - Math.floor(start),
    help: ['DAYS(end, start)', 'The calendar days between two dates'],
  },
  DATE: {
    signatures: [[['number', 'number', 'number'], 'date']],
    compute: daysOfDate,
    help: ['DATE(year, month, day)', 'That date'],
  },

  CONTAINS: textTest('CONTAINS(text, part)', 'Whether the part occurs in it', (text, part) =>
    text.includes(part),
  ),
  STARTSWITH: textTest('STARTSWITH(text, part)', 'Whether it starts so', (text, part) =>
    text.startsWith(part),
  ),
  ENDSWITH: textTest('ENDSWITH(text, part)', 'Whether it ends so', (text, part) => text.endsWith(part)),
  LEFT: {
    signatures: PART_OF_TEXT,
    compute: (text: string, count: number) => text.substring(0, count),
    lastDefault: 1,
    fails: NO_TEXT,
    help: ['LEFT(text, count)', 'The first characters'],
  },
  RIGHT: {
    signatures: PART_OF_TEXT,
    compute: (text: string, count: number) => text.substring(text.length - Math.trunc(count)),
    lastDefault: 1,
    fails: NO_TEXT,
    help: ['RIGHT(text, count)', 'The last characters'],
  },
  LEN: {
    signatures: [[['text'], 'number']],
    compute: (text: string) => text.length,
    help: ['LEN(text)', 'The number of characters'],
  },
  TEXT: {
    signatures: [[['text'], 'text']],
    compute: (text: string) => text,
    help: ['TEXT(value)', 'The value as a label, which makes a category'],
  },
  VALUE: {
    signatures: [[['text'], 'number']],
    compute: textAsNumber,
    fails: 'a text is not a number',
    help: ['VALUE(text)', 'The number that a text spells'],
  },
} satisfies Record<string, FormulaFunction>;

export type FunctionName = keyof typeof TABLE;

/** Every operator, conversion and function that an expression may call. */
export const FUNCTIONS: Record<FunctionName, FormulaFunction> = TABLE;

export function isFunctionName(name: string): name is FunctionName {
  return Object.hasOwn(FUNCTIONS, name);
}
