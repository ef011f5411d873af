import { quote } from '../core/format';
import { excerpt } from '../table/cells';
import { typedValue } from '../table/typed-value';
import type { Expression, ValueType } from './expression';
import { FUNCTIONS, type FunctionName } from './functions';
import { FormulaMistake, type FormulaSpan } from './mistake';

/** An argument, with the place where it was typed. */
export interface TypedArgument {
  expression: Expression;
  span: FormulaSpan;
}

const TYPE_WORDS: Record<ValueType, string> = {
  number: 'a number',
  text: 'text',
  date: 'a date',
  truth: 'a condition',
};
const TO_TEXT = { number: 'numberToText', date: 'dateToText', truth: 'truthToText' } as const;
const EQUALITIES: FunctionName[] = ['=', '<>'];

export function isBlankConstant(expression: Expression): boolean {
  return expression.is === 'constant' && expression.value === null;
}

/** A column of codes may have been read as a category, so `code = 3` is allowed; `code < 3` would compare letters. */
function takesAsText(name: FunctionName, given: Expression): boolean {
  if (EQUALITIES.includes(name)) return given.is === 'constant';
  return FUNCTIONS[name].signatures.length === 1 && name !== 'VALUE';
}

function converted(name: FunctionName, given: Expression, type: ValueType): Expression | null {
  if (isBlankConstant(given)) return { is: 'constant', type, value: null };
  if (given.type === type) return given;
  const by = (conversion: FunctionName): Expression => ({
    is: 'call',
    type,
    name: conversion,
    args: [given],
  });
  if (given.type === 'truth' && type === 'number') return by('truthToNumber');
  if (given.type === 'number' && type === 'truth') return by('numberToTruth');
  if (given.type !== 'text')
    return type === 'text' && takesAsText(name, given) ? by(TO_TEXT[given.type]) : null;
  if (type !== 'date' || given.is !== 'constant') return null;
  const { value, fault } = typedValue('date', String(given.value));
  return fault ? null : { is: 'constant', type, value };
}

function adviceOn(given: Expression, wanted: ValueType): string {
  if (given.type !== 'text') return '';
  if (wanted === 'date') return ' Write a date as "2024-01-31", or set the column’s kind to date.';
  if (wanted === 'truth') return ' Compare it with something, as in smoker = "yes".';
  return given.is === 'constant'
    ? ' Write a number without quotation marks.'
    : ' VALUE(…) reads digits as a number.';
}

/** The call under the signature that needs the fewest conversions. `formula` gives the words of a mistake. */
export function typedCall(name: FunctionName, args: TypedArgument[], formula: string): Expression {
  const ways = FUNCTIONS[name].signatures.map(([takes, type]) => {
    const fitted = args.map(({ expression }, at) => converted(name, expression, takes[at]));
    const cost = fitted.filter((arg, at) => arg !== args[at].expression).length;
    const misfit = fitted.indexOf(null);
    return { takes, type, fitted, cost, misfit, reach: misfit < 0 ? args.length : misfit };
  });
  const [{ takes, type, fitted, misfit }] = ways.sort((a, b) => b.reach - a.reach || a.cost - b.cost);
  if (misfit < 0) return { is: 'call', type, name, args: fitted.filter((arg) => arg !== null) };
  const { expression, span } = args[misfit];
  const typed = quote(excerpt(formula.slice(span.start, span.end)));
  const caller = FUNCTIONS[name].help ? name : quote(name === 'negate' ? '-' : name);
  const message = `${typed} is ${TYPE_WORDS[expression.type]}, but ${caller} needs ${TYPE_WORDS[takes[misfit]]} here.`;
  throw new FormulaMistake(message + adviceOn(expression, takes[misfit]), span);
}
