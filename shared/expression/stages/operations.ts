import { isBlankValue, type Expression, type Value, type ValueType } from '../expression';
import { numberAsText, textAsNumber } from '../scalars';

function firstThatHolds(...args: Value[]): Value {
  for (let at = 0; at + 1 < args.length; at += 2) if (args[at] === 1) return args[at + 1];
  return args[args.length - 1];
}

function valueOfKey(key: Value, otherwise: Value, ...pairs: Value[]): Value {
  for (let at = 0; at < pairs.length; at += 2) if (pairs[at] === key) return pairs[at + 1];
  return otherwise;
}

/**
 * What both a database and a spreadsheet can do. Unlike a formula's functions these are exact, and mind letter case.
 * They differ over blanks and over values without a result, so a `case` must keep those from every operation but
 * `isBlank`. A truth is only ever the condition of a `case`.
 */
const OPERATIONS = {
  '+': (...terms: number[]): number => terms.reduce((total, term) => total + term),
  '-': (a: number, b: number): number => a - b,
  '*': (a: number, b: number): number => a * b,
  '/': (a: number, b: number): number => a / b,
  power: Math.pow,
  abs: Math.abs,
  sqrt: Math.sqrt,
  ln: Math.log,
  log10: Math.log10,
  exp: Math.exp,
  floor: Math.floor,
  min: Math.min,
  max: Math.max,

  '=': (a: Value, b: Value): number => Number(a === b),
  '<': (a: Value, b: Value): number => Number(a < b),
  '<=': (a: Value, b: Value): number => Number(a <= b),
  and: (...tests: number[]): number => Number(tests.every(Boolean)),
  or: (...tests: number[]): number => Number(tests.some(Boolean)),
  not: (test: number): number => Number(!test),
  isBlank: (value: Value): number => Number(isBlankValue(value)),
  /** The list holds constants. */
  in: (value: Value, ...list: Value[]): number => Number(list.includes(value)),
  /** Conditions and their values by turns, and then the value where none holds. */
  case: firstThatHolds,
  /** All but the key are constants. A blank key finds nothing. */
  lookup: valueOfKey,

  '&': (...texts: string[]): string => texts.join(''),
  /** A database may change only the letters from A to Z. */
  lower: (text: string): string => text.toLowerCase(),
  replace: (text: string, old: string, fresh: string): string => text.split(old).join(fresh),
  /** Places count from 1. */
  mid: (text: string, start: number, count: number): string => text.slice(start - 1, start - 1 + count),
  length: (text: string): number => text.length,
  /** 0 where the part does not occur. */
  position: (text: string, part: string): number => text.indexOf(part) + 1,
  hasDigit: (text: string): number => Number(/\d/.test(text)),
  /** Blank for a blank, and for any text but a plain number. */
  parseNumber: textAsNumber,
  numberText: numberAsText,
};

/** Each takes a column's name, and is blank where the cell holds no such thing. The text is trimmed. */
export type CellReading = 'cellText' | 'cellNumber' | 'cellDate';

/** `joined` takes a key, the number of a joined table, and the name of one of that table's stages. */
export type Operation = keyof typeof OPERATIONS | CellReading | 'joined';

/** An expression of exact operations. Its columns are earlier stages, and a date is a number. */
export type Exact = Expression<Operation>;

const TESTS: Operation[] = ['=', '<', '<=', 'and', 'or', 'not', 'isBlank', 'in', 'hasDigit'];
const TEXTS: Operation[] = ['&', 'lower', 'replace', 'mid', 'numberText', 'cellText'];

export function typeOfOperation(name: Operation, args: Exact[]): ValueType {
  if (name === 'case' || name === 'lookup') return args[1].type;
  if (TESTS.includes(name)) return 'truth';
  return TEXTS.includes(name) ? 'text' : 'number';
}

export function isComputed(name: Operation): name is keyof typeof OPERATIONS {
  return name in OPERATIONS;
}

export function compute(name: keyof typeof OPERATIONS, args: Value[]): Value {
  return (OPERATIONS[name] as (...args: Value[]) => Value)(...args);
}

export function valueOfConstant({ type, value }: Extract<Exact, { is: 'constant' }>): Value {
  return value ?? (type === 'text' ? '' : NaN);
}
