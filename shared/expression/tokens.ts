import type { FormulaSpan } from './mistake';

export interface FormulaToken extends FormulaSpan {
  kind: 'number' | 'text' | 'truth' | 'column' | 'function' | 'operator' | 'mark' | 'unclosed' | 'stray';
  /** Without its quotes or brackets. */
  text: string;
}

const WORD = /[\p{L}_][\p{L}\p{M}\p{N}_.]*/u.source;
const PATTERNS = {
  number: /(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?%?/.source,
  text: /"(?:[^"]|"")*"|'(?:[^']|'')*'|“[^”]*”/.source,
  column: /\[(?:[^\]]|\]\])*\](?!\])/.source,
  word: WORD,
  operator: /<>|<=|>=|!=|==|[-+*/^&=<>≤≥≠×÷−]/.source,
  mark: '[(),;]',
  unclosed: /["'“[].*/.source,
  stray: /\S/.source,
};
const KINDS = Object.keys(PATTERNS) as (keyof typeof PATTERNS)[];
const TOKEN = new RegExp(
  Object.values(PATTERNS)
    .map((pattern) => `(${pattern})`)
    .join('|'),
  'gisu',
);
const PLAIN_NAME = new RegExp(`^${WORD}$`, 'u');
const TRUTH = /^(?:true|false)$/i;
const SPELLINGS: Partial<Record<string, string>> = {
  '!=': '<>',
  '≠': '<>',
  '==': '=',
  '≤': '<=',
  '≥': '>=',
  '×': '*',
  '÷': '/',
  '−': '-',
};

function unquoted(text: string): string {
  const closer = text.slice(-1);
  return text.slice(1, -1).replaceAll(closer + closer, closer);
}

/** Takes any text, since a formula is also read while it is half typed. A leading "=" is passed over. */
export function tokensOf(formula: string): FormulaToken[] {
  const tokens = Array.from(formula.matchAll(TOKEN), (match): FormulaToken => {
    const [text] = match;
    const span = { start: match.index, end: match.index + text.length };
    const kind = KINDS[match.indexOf(text, 1) - 1];
    if (kind === 'text' || kind === 'column') return { ...span, kind, text: unquoted(text) };
    if (kind !== 'word') return { ...span, kind, text: SPELLINGS[text] ?? text };
    if (/^\s*\(/.test(formula.slice(span.end))) return { ...span, kind: 'function', text };
    return { ...span, kind: TRUTH.test(text) ? 'truth' : 'column', text };
  });
  return tokens[0]?.kind === 'operator' && tokens[0].text === '=' ? tokens.slice(1) : tokens;
}

/** A column's name as a formula has it. */
export function writeName(name: string): string {
  return PLAIN_NAME.test(name) && !TRUTH.test(name) ? name : `[${name.replaceAll(']', ']]')}]`;
}
