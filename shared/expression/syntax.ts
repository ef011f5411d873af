import jsep from 'jsep';
import { quote } from '../core/format';
import { FormulaMistake, type FormulaSpan } from './mistake';
import { tokensOf, type FormulaToken } from './tokens';

/** A formula's shape, before its names and types are looked up. */
export type Syntax = FormulaSpan &
  (
    | { is: 'value'; token: FormulaToken }
    | { is: 'operation'; name: string; args: Syntax[] }
    | { is: 'call'; token: FormulaToken; args: Syntax[] }
  );

/** Keeps the depth of a tree well within the stack. */
const MOST_TOKENS = 1_000;
const COMPARISONS = ['=', '<>', '<', '<=', '>', '>='];
const LOOSEST_FIRST = [COMPARISONS, ['&'], ['+', '-'], ['*', '/'], ['^']];

jsep.removeAllBinaryOps();
LOOSEST_FIRST.forEach((operators, rank) =>
  operators.forEach((operator) => jsep.addBinaryOp(operator, rank + 1)),
);

const isMark = (token: FormulaToken | undefined, marks: string): boolean =>
  token?.kind === 'mark' && marks.includes(token.text);
const isValue = ({ kind }: FormulaToken): boolean => ['number', 'text', 'truth', 'column'].includes(kind);

function missingOperator(before: FormulaToken, token: FormulaToken): FormulaMistake {
  const word = token.text.toUpperCase();
  if (word === 'AND' || word === 'OR')
    return new FormulaMistake(`${word} goes in front, as in ${word}(a > 1, b > 2).`, token);
  const span = { start: before.start, end: token.end };
  const hint = [before, token].some(({ kind }) => kind === 'column')
    ? ' A name with spaces goes in square brackets, as in [Monthly income].'
    : '';
  return new FormulaMistake(
    `An operator such as + or * is missing before ${quote(token.text)}.${hint}`,
    span,
  );
}

/** The parser would pass over some of these slips, and word the others for a programmer. */
function checkOrder(tokens: FormulaToken[]): void {
  const open: FormulaToken[] = [];
  const separator = tokens.find((token) => isMark(token, ',;'));
  let wantsValue = true;
  for (const [at, token] of tokens.entries()) {
    const { kind, text } = token;
    const before = tokens[at - 1];
    if (kind === 'stray')
      throw new FormulaMistake(
        `${quote(text)} has no meaning in a formula. A name that holds it goes in square brackets.`,
        token,
      );
    if (kind === 'unclosed')
      throw new FormulaMistake(
        text[0] === '[' ? 'This name lacks its closing ].' : 'This text lacks its closing quotation mark.',
        token,
      );
    if (isValue(token) || kind === 'function' || isMark(token, '(')) {
      if (!wantsValue) throw missingOperator(before, token);
      if (kind === 'mark') open.push(token);
      wantsValue = !isValue(token);
      continue;
    }
    const closesEmpty = isMark(token, ')') && isMark(before, '(');
    if (wantsValue && !closesEmpty && text !== '-' && text !== '+')
      throw new FormulaMistake(`A value is missing before ${quote(text)}.`, token);
    if (isMark(token, ')') && !open.pop())
      throw new FormulaMistake('This parenthesis closes nothing.', token);
    if (isMark(token, ',;') && (open.length === 0 || text !== separator?.text))
      throw new FormulaMistake(
        'Write a number as 1234.5, and part a function’s values with either commas or semicolons.',
        token,
      );
    wantsValue = !isMark(token, ')');
  }
  const last = tokens[tokens.length - 1];
  if (wantsValue) throw new FormulaMistake(`A value is missing after ${quote(last.text)}.`, last);
  if (open.length > 0) throw new FormulaMistake('This parenthesis is never closed.', open[open.length - 1]);
}

/** The parser sees each value as the token's number. A group becomes a call, so that its parentheses are not lost. */
function outline(tokens: FormulaToken[]): string {
  const parts = tokens.map((token, at) => {
    if (isMark(token, '(')) return tokens[at - 1]?.kind === 'function' ? '(' : `t${at}(`;
    if (isMark(token, ',;')) return ',';
    return token.kind === 'mark' || token.kind === 'operator' ? token.text : `t${at}`;
  });
  return parts.join(' ');
}

/** Spreadsheets and mathematics read these differently. */
function refuseAmbiguity(operator: string, left: Syntax, span: FormulaSpan): void {
  if (left.is !== 'operation') return;
  if (operator === '^' && left.name === '^')
    throw new FormulaMistake('Say which power comes first: (a^b)^c or a^(b^c).', span);
  if (operator === '^')
    throw new FormulaMistake('Say whether the sign or the power comes first: (-a)^b or -(a^b).', span);
  if (COMPARISONS.includes(operator) && COMPARISONS.includes(left.name))
    throw new FormulaMistake('Compare two values at a time, as in AND(1 < a, a < 5).', span);
}

function closerOf(tokens: FormulaToken[], from: number): FormulaToken {
  let depth = 0;
  const closes = (token: FormulaToken): boolean => {
    depth += Number(isMark(token, '(')) - Number(isMark(token, ')'));
    return depth === 0 && isMark(token, ')');
  };
  return tokens.slice(from).find(closes) ?? tokens[from];
}

function fromTree(tree: jsep.Expression, tokens: FormulaToken[]): Syntax {
  const placeOf = (name: jsep.Expression): number => Number((name as jsep.Identifier).name.slice(1));
  const node = tree as jsep.CoreExpression;
  if (node.type === 'UnaryExpression') {
    const value = fromTree(node.argument, tokens);
    if (node.operator === '+') return value;
    const sign = tokens.findLast(({ start, text }) => start < value.start && text === '-') ?? value;
    return { is: 'operation', name: 'negate', args: [value], start: sign.start, end: value.end };
  }
  if (node.type === 'BinaryExpression') {
    const [left, right] = [fromTree(node.left, tokens), fromTree(node.right, tokens)];
    const span = { start: left.start, end: right.end };
    refuseAmbiguity(node.operator, left, span);
    return { is: 'operation', name: node.operator, args: [left, right], ...span };
  }
  if (node.type === 'CallExpression') {
    const at = placeOf(node.callee);
    const args = node.arguments.map((arg) => fromTree(arg, tokens));
    return { is: 'call', token: tokens[at], args, start: tokens[at].start, end: closerOf(tokens, at).end };
  }
  const token = tokens[placeOf(node)];
  return { is: 'value', token, start: token.start, end: token.end };
}

/** Throws a `FormulaMistake`. */
export function syntaxOf(formula: string): Syntax {
  const tokens = tokensOf(formula);
  const whole = { start: 0, end: formula.length };
  if (tokens.length === 0) throw new FormulaMistake('Type a formula.', whole);
  if (tokens.length > MOST_TOKENS)
    throw new FormulaMistake('This formula is too long. Make a column of a part of it first.', whole);
  checkOrder(tokens);
  return fromTree(jsep(outline(tokens)), tokens);
}
