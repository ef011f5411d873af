import { range, rollup } from 'd3-array';
import { Problem } from '../../core/problem';
import type { Value } from '../../expression/expression';
import type { Exact } from '../../expression/stages/operations';
import type { JoinedTable } from '../joins';
import type { Dialect } from './dialects';

/** The alias of the table whose cells are read. */
export const SOURCE = 'source_row';

/** A longer chain is parted by parentheses, since SQLite takes a tree no deeper than 1,000. */
const LONGEST_CHAIN = 50;
/** What could end a comment's line, escape a quotation mark, or start a variable of sqlcmd. */
const UNSAFE = /([\p{Cc}\u2028\u2029\\]|\$(?=\())/u;

export const joinName = (place: number): string => `sepal_join_${place + 1}`;

export function sqlConstant(value: Value, dialect: Dialect): string {
  if (typeof value === 'number') return dialect.number(String(value));
  const parts = value
    .split(UNSAFE)
    .map((part, at) =>
      at % 2 ? dialect.character(part.charCodeAt(0)) : `${dialect.textPrefix}'${part.replaceAll("'", "''")}'`,
    );
  return parts.length === 1 ? parts[0] : dialect.spellings['&'](...parts);
}

export function sqlType({ type }: Exact, { types }: Dialect): string {
  return type === 'text' ? types.text : types.number;
}

function chain(parts: string[], operator: string): string {
  if (parts.length <= LONGEST_CHAIN)
    return `(${parts.join(parts.length > 3 ? `\n      ${operator} ` : ` ${operator} `)})`;
  return chain(
    range(0, parts.length, LONGEST_CHAIN).map((at) => chain(parts.slice(at, at + LONGEST_CHAIN), operator)),
    operator,
  );
}

/** `depth` counts the cases around it. */
export function sqlOf(expression: Exact, dialect: Dialect, joins: JoinedTable[], depth = 0): string {
  if (expression.is === 'column') return expression.name;
  if (expression.is === 'constant') {
    if (expression.type === 'truth') return `(1 = ${expression.value})`;
    return expression.value === null
      ? `CAST(NULL AS ${sqlType(expression, dialect)})`
      : sqlConstant(expression.value, dialect);
  }
  const { name, args } = expression;
  const inner = depth + Number(name === 'case' || name === 'lookup');
  if (inner > dialect.mostNestedCases)
    throw new Problem(
      'too-large-to-export',
      `A tree of this model branches more deeply than ${dialect.label} allows. Raise its smallest leaf, and fit it again.`,
    );
  const print = (arg: Exact): string => sqlOf(arg, dialect, joins, inner);
  const constantOf = (arg: Exact): Value => (arg.is === 'constant' ? (arg.value ?? '') : '');
  // Among bare constants PostgreSQL would compute in decimals, and not in floating point.
  const otherwise = (arg: Exact): string =>
    arg.is === 'constant' && arg.type === 'number' && arg.value !== null && dialect.types.number === 'float8'
      ? `CAST(${print(arg)} AS float8)`
      : print(arg);

  switch (name) {
    case '+':
    case '-':
    case '*':
    case '/':
    case '=':
    case '<':
    case '<=':
    case 'and':
    case 'or':
      return chain(args.map(print), name.toUpperCase());
    case 'not':
      return `(NOT ${print(args[0])})`;
    case 'isBlank':
      return `(${print(args[0])} IS NULL)`;
    case 'in':
      return `(${print(args[0])} IN (${args.slice(1).map(print).join(', ')}))`;
    case 'case': {
      const branches = range(0, args.length - 1, 2).map(
        (at) => `WHEN ${print(args[at])} THEN ${print(args[at + 1])}`,
      );
      return `CASE ${branches.join(' ')} ELSE ${otherwise(args[args.length - 1])} END`;
    }
    case 'lookup': {
      const key = print(args[0]);
      const keysOf = rollup(
        range(2, args.length, 2),
        (places) => places.map((at) => print(args[at])),
        (at) => print(args[at + 1]),
      );
      const branches = Array.from(
        keysOf,
        ([value, keys]) =>
          `WHEN ${key} ${keys.length > 1 ? `IN (${keys.join(', ')})` : `= ${keys[0]}`} THEN ${value}`,
      );
      return `CASE ${branches.join(' ')} ELSE ${otherwise(args[1])} END`;
    }
    case 'joined': {
      const place = Number(constantOf(args[1]));
      return `(SELECT ${constantOf(args[2])} FROM ${joinName(place)} WHERE ${joins[place].outputs[0]} = ${print(args[0])})`;
    }
    case 'cellText':
    case 'cellNumber':
    case 'cellDate':
      return dialect.spellings[name](`${SOURCE}.${dialect.name(String(constantOf(args[0])))}`);
    case 'power':
    case 'abs':
    case 'sqrt':
    case 'exp':
    case 'lower':
    case 'replace':
      return `${name}(${args.map(print).join(', ')})`;
    default:
      return dialect.spellings[name](...args.map(print));
  }
}
