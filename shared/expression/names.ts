import { tokensOf, writeName } from './tokens';

/** The name among `names` that is just as typed, or else the only one that differs in letter case alone. */
export function resolveName(typed: string, names: string[]): string | undefined {
  if (names.includes(typed)) return typed;
  const alike = names.filter((name) => name.toLowerCase() === typed.toLowerCase());
  return alike.length === 1 ? alike[0] : undefined;
}

export function namesInFormula(formula: string): string[] {
  return [...new Set(tokensOf(formula).flatMap(({ kind, text }) => (kind === 'column' ? [text] : [])))];
}

/** All else stays as it was typed. */
export function renameInFormula(formula: string, rename: (name: string) => string): string {
  return tokensOf(formula)
    .filter(({ kind, text }) => kind === 'column' && rename(text) !== text)
    .reduceRight(
      (renamed, { start, end, text }) =>
        renamed.slice(0, start) + writeName(rename(text)) + renamed.slice(end),
      formula,
    );
}

/** A step keeps its formula with each name spelled as the table has it, so that what it reads is plain without the table. */
export function withExactNames(formula: string, names: string[]): string {
  return renameInFormula(formula.trim(), (typed) => resolveName(typed, names) ?? typed);
}
