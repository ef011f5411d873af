import { plural, quote } from '../core/format';
import type { Column } from '../table/table';
import { typeOfColumn, type Expression } from './expression';
import { FUNCTIONS, isFunctionName, type FunctionName } from './functions';
import { FormulaMistake, type FormulaSpan } from './mistake';
import { resolveName } from './names';
import { isBlankConstant, typedCall, type TypedArgument } from './signatures';
import { syntaxOf, type Syntax } from './syntax';
import { writeName, type FormulaToken } from './tokens';

/** Functions of a spreadsheet that people will try on a whole column. */
const OF_MANY_ROWS = ['MEDIAN', 'COUNT', 'COUNTIF', 'STDEV', 'RANK', 'VLOOKUP', 'XLOOKUP'];
const OWN_ROW = 'A formula reads its own row only.';

function columnOf(token: FormulaToken, columns: Column[]): Expression {
  const names = columns.map(({ name }) => name);
  const name = resolveName(token.text, names);
  if (name !== undefined) return { is: 'column', type: typeOfColumn(columns[names.indexOf(name)]), name };
  const alike = names.find((other) => other.toLowerCase().includes(token.text.toLowerCase()));
  const advice =
    alike === undefined ? 'Text goes in "quotation marks".' : `Did you mean ${writeName(alike)}?`;
  throw new FormulaMistake(`There is no column ${quote(token.text)}. ${advice}`, token);
}

function constantOf(token: FormulaToken): Expression {
  const { kind, text } = token;
  if (kind === 'text') return { is: 'constant', type: 'text', value: text === '' ? null : text };
  if (kind === 'truth')
    return { is: 'constant', type: 'truth', value: Number(text.toUpperCase() === 'TRUE') };
  const value = parseFloat(text) / (text.endsWith('%') ? 100 : 1);
  if (!Number.isFinite(value)) throw new FormulaMistake('This number is too large.', token);
  return { is: 'constant', type: 'number', value };
}

function operationOf(name: FunctionName, args: TypedArgument[], formula: string): Expression {
  const blank = args.findIndex(({ expression }) => isBlankConstant(expression));
  if (blank >= 0 && name === '&') return typedCall('TEXT', [args[1 - blank]], formula);
  if (blank < 0 || (name !== '=' && name !== '<>')) return typedCall(name, args, formula);
  // As in a spreadsheet, x = "" asks whether x is blank.
  const test = typedCall('ISBLANK', [args[1 - blank]], formula);
  return name === '=' ? test : { is: 'call', type: 'truth', name: 'NOT', args: [test] };
}

function callOf(token: FormulaToken, span: FormulaSpan, args: TypedArgument[], formula: string): Expression {
  const name = token.text.toUpperCase();
  if (!isFunctionName(name)) {
    const advice = OF_MANY_ROWS.includes(name)
      ? OWN_ROW
      : 'A name with parentheses in it goes in square brackets.';
    throw new FormulaMistake(`There is no function ${name}. ${advice}`, token);
  }
  const { signatures, repeats, lastDefault, help } = FUNCTIONS[name];
  const wanted = signatures[0][0].length;
  const number = (value: number): TypedArgument => ({
    expression: { is: 'constant', type: 'number', value },
    span,
  });
  if (repeats && args.length >= wanted) {
    const all = args.reduce((left, right) => ({
      expression: typedCall(name, [left, right], formula),
      span: { start: left.span.start, end: right.span.end },
    }));
    return name === 'AVERAGE' ? typedCall('/', [all, number(args.length)], formula) : all.expression;
  }
  if (args.length === wanted) return typedCall(name, args, formula);
  if (lastDefault !== undefined && args.length === wanted - 1)
    return typedCall(name, [...args, number(lastDefault)], formula);
  const advice = repeats && signatures[0][1] === 'number' ? ` ${OWN_ROW}` : '';
  const count = `${repeats ? 'at least ' : ''}${plural(wanted, 'value')}`;
  throw new FormulaMistake(
    `${name} takes ${count}, and has ${args.length} here: ${help?.[0]}.${advice}`,
    span,
  );
}

/** Looks at the columns' names and kinds only, so a formula means the same for any rows. Throws a `FormulaMistake`. */
export function parseFormula(formula: string, columns: Column[]): Expression {
  const build = (node: Syntax): Expression => {
    if (node.is === 'value')
      return node.token.kind === 'column' ? columnOf(node.token, columns) : constantOf(node.token);
    const args = (): TypedArgument[] => node.args.map((arg) => ({ expression: build(arg), span: arg }));
    if (node.is === 'operation') return operationOf(node.name as FunctionName, args(), formula);
    if (node.token.kind === 'function') return callOf(node.token, node, args(), formula);
    if (node.args.length === 1) return build(node.args[0]);
    throw new FormulaMistake(
      'These parentheses need one value, or a function’s name in front. Write a number as 1234.5.',
      node,
    );
  };
  return build(syntaxOf(formula));
}
