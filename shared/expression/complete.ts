import { FUNCTIONS } from './functions';
import type { FormulaSpan } from './mistake';
import { tokensOf, writeName } from './tokens';

export interface Completion extends FormulaSpan {
  label: string;
  help: string;
  /** Takes the place of the span. */
  text: string;
}

/** The columns, and then the functions, that the name at the caret may become. Those that start as it does come first. */
export function completionsAt(
  formula: string,
  caret: number,
  columns: { name: string; kind: string }[],
): Completion[] {
  const token = tokensOf(formula.slice(0, caret)).at(-1);
  if (token?.end !== caret) return [];
  const isBracketed = formula[token.start] === '[';
  if (token.kind !== (isBracketed ? 'unclosed' : 'column')) return [];
  const typed = token.text.slice(Number(isBracketed)).toLowerCase();
  const whole = tokensOf(formula).find(({ start }) => start === token.start);
  // An open bracket runs on to the end of some later name, which is not to be replaced.
  const isOwn = whole && whole.kind !== 'unclosed' && !whole.text.includes('[');
  const span = { start: token.start, end: isOwn ? whole.end : caret };
  const starts = ({ label }: Completion): number => Number(label.toLowerCase().startsWith(typed));
  const names = columns
    .filter(({ name }) => name.toLowerCase().includes(typed))
    .map(({ name, kind }) => ({ ...span, label: name, help: kind, text: writeName(name) }));
  const functions = Object.entries(FUNCTIONS).flatMap(([name, { help }]) =>
    help && !isBracketed && name.toLowerCase().startsWith(typed)
      ? [{ ...span, label: help[0], help: help[1], text: whole?.kind === 'function' ? name : `${name}(` }]
      : [],
  );
  return [...names, ...functions].sort((a, b) => starts(b) - starts(a));
}
