import { quote, quoteList } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import { DEFAULT_BANDS, DEFAULT_DF, modelTermSchema, withTerm, type ModelTerm } from '@shared/core/work/term';
import { matchName } from './names';

const SHAPE = /^(spline|bands)\s*\((.*)\)$/i;

/** A name may hold the separator itself, so every place of it is tried. */
function splitsAt(text: string, separator: RegExp): [string, string][] {
  return Array.from(text.matchAll(separator), ({ index }) => [text.slice(0, index), text.slice(index + 1)]);
}

function parseTerm(text: string, features: string[]): unknown {
  const known = (typed: string): string | undefined =>
    features.find((name) => name === matchName(typed, features));
  const shape = SHAPE.exec(text.trim());
  if (shape) {
    const ways = [[shape[2], undefined], ...splitsAt(shape[2], /,/g)] as [string, string?][];
    const [name, size] = ways.find(([typed]) => known(typed)) ?? [];
    const feature = name && known(name);
    if (feature && shape[1].toLowerCase() === 'spline')
      return { kind: 'spline', feature, df: Number(size ?? DEFAULT_DF) };
    if (feature) return { kind: 'bands', feature, count: Number(size ?? DEFAULT_BANDS) };
  }
  const pair = splitsAt(text, /[:*×]/g)
    .map((sides) => sides.map(known))
    .find((sides) => sides.every(Boolean));
  if (pair) return { kind: 'interaction', features: pair };
  throw new Problem(
    'bad-term',
    `--term takes A:B, "spline(A, DF)" or "bands(A, COUNT)" for features A and B, not ${quote(text)}. The features are ${quoteList(features, 12)}.`,
  );
}

export function termsFromFlags(typed: string[], features: string[]): ModelTerm[] {
  return typed.reduce<ModelTerm[]>((terms, text) => {
    const parsed = modelTermSchema.safeParse(parseTerm(text, features));
    if (!parsed.success) throw new Problem('bad-term', parsed.error.issues[0].message);
    return withTerm(terms, parsed.data);
  }, []);
}

/** As `--term` takes it. */
export function termFlag(term: ModelTerm): string {
  if (term.kind === 'interaction') return term.features.join(':');
  return `${term.kind}(${term.feature}, ${term.kind === 'spline' ? term.df : term.count})`;
}
