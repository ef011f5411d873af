/** Short ways to write an `Exact`. What is known already is worked out here, as a database would try to. */
import type { Value, ValueType } from '../expression';
import {
  compute,
  isComputed,
  typeOfOperation,
  valueOfConstant,
  type Exact,
  type Operation,
} from './operations';

export type Operand = Exact | Value;
export type Branch = [condition: Exact, value: Operand];

/** PostgreSQL fails on an exponential that overflows or underflows. */
const LARGEST_EXPONENT = 700;

export const blank = (type: ValueType = 'number'): Exact => ({ is: 'constant', type, value: null });

export function exact(value: Operand): Exact {
  if (typeof value === 'object') return value;
  if (typeof value === 'string') return { is: 'constant', type: 'text', value };
  return Number.isFinite(value) ? { is: 'constant', type: 'number', value } : blank();
}

const isConstant = (operand: Exact, value: Value): boolean =>
  operand.is === 'constant' && operand.value === value;

export function call(name: Operation, ...operands: Operand[]): Exact {
  const args = operands.map(exact);
  const type = typeOfOperation(name, args);
  if (!isComputed(name) || !args.every((arg) => arg.is === 'constant'))
    return { is: 'call', type, name, args };
  const value = compute(name, args.map(valueOfConstant));
  return value === '' ? blank(type) : { ...exact(value), type };
}

function connect(name: 'and' | 'or', tests: Exact[]): Exact {
  const neutral = Number(name === 'and');
  const open = tests.filter((test) => !isConstant(test, neutral));
  if (open.length === 0) return { is: 'constant', type: 'truth', value: neutral };
  return open.find(({ is }) => is === 'constant') ?? (open.length === 1 ? open[0] : call(name, ...open));
}

export const allOf = (...tests: Exact[]): Exact => connect('and', tests);
export const anyOf = (...tests: Exact[]): Exact => connect('or', tests);
export const isBlank = (value: Operand): Exact => call('isBlank', value);
export const equals = (a: Operand, b: Operand): Exact => call('=', a, b);
export const below = (a: Operand, b: Operand): Exact => call('<', a, b);
export const minus = (a: Operand, b: Operand): Exact => (b === 0 ? exact(a) : call('-', a, b));
export const over = (a: Operand, b: Operand): Exact => call('/', a, b);

export function times(a: Operand, b: Operand): Exact {
  if (a === 0 || isConstant(exact(b), 0)) return exact(0);
  return a === 1 ? exact(b) : call('*', a, b);
}

export function plus(...operands: Operand[]): Exact {
  const terms = operands.map(exact).filter((term) => !isConstant(term, 0));
  return terms.length < 2 ? (terms.at(0) ?? exact(0)) : call('+', ...terms);
}

export function isAmong(value: Exact, list: Value[]): Exact {
  if (list.length === 0) return anyOf();
  return list.length === 1 ? equals(value, list[0]) : call('in', value, ...list);
}

/** The value of the first branch whose condition holds. */
export function cases(branches: Branch[], otherwise: Operand): Exact {
  const sure = branches.findIndex(([test]) => isConstant(test, 1));
  const open = (sure < 0 ? branches : branches.slice(0, sure)).filter(([test]) => test.is !== 'constant');
  const last = exact(sure < 0 ? otherwise : branches[sure][1]);
  const isIdle =
    last.is === 'constant' &&
    open.every(([, value]) => {
      const own = exact(value);
      return own.is === 'constant' && own.value === last.value;
    });
  if (isIdle || open.length === 0) return last;
  return call('case', ...open.flat(), ...(last.is === 'call' && last.name === 'case' ? last.args : [last]));
}

export const choose = (test: Exact, yes: Operand, no: Operand): Exact => cases([[test, yes]], no);
export const ifBlank = (value: Exact, instead: Operand): Exact => choose(isBlank(value), instead, value);

export function blankIf(tests: Exact[], value: Operand): Exact {
  return cases(
    tests.map((test) => [test, blank(exact(value).type)]),
    value,
  );
}

export function lookup(key: Exact, pairs: Iterable<readonly [Value, Value]>, otherwise: Operand): Exact {
  const own = [...pairs].filter(([, value]) => value !== otherwise);
  if (own.length === 0) return exact(otherwise);
  const last = exact(otherwise);
  return { is: 'call', name: 'lookup', type: last.type, args: [key, last, ...own.flat().map(exact)] };
}

export const clamp = (value: Operand, low: number, high: number): Exact =>
  call('min', call('max', value, low), high);
export const safeExp = (value: Operand): Exact =>
  call('exp', clamp(value, -LARGEST_EXPONENT, LARGEST_EXPONENT));
export const sigmoid = (score: Operand): Exact => over(1, plus(1, safeExp(times(-1, score))));

/** The value of the piece that `x` lies in. Each cut starts a piece. */
export function piecewise(x: Exact, cuts: number[], pieces: Operand[]): Exact {
  return cases(
    cuts.map((cut, at) => [below(x, cut), pieces[at]]),
    pieces[cuts.length],
  );
}
