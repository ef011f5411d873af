import { isNumeric, type Column } from '../table/table';
import type { FunctionName } from './functions';

export type ValueType = 'number' | 'text' | 'date' | 'truth';

/** A date is its days since 1970-01-01, and a truth is 1 or 0. A blank is NaN or, among texts, the empty one. */
export type Value = number | string;

/**
 * What a formula computes from one row, as plain data. Every conversion is a call of its own, and a call has just the
 * arguments of one of its function's signatures. A constant of null is a blank.
 */
export type Expression<Name = FunctionName> = { type: ValueType } & (
  | { is: 'constant'; value: Value | null }
  | { is: 'column'; name: string }
  | { is: 'call'; name: Name; args: Expression<Name>[] }
);

export function isBlankValue(value: Value): boolean {
  return value === '' || Number.isNaN(value);
}

export function typeOfColumn(column: Column): ValueType {
  if (isNumeric(column)) return column.kind;
  return column.holdsTruths ? 'truth' : 'text';
}
