import { z } from 'zod';
import { formatList, quote, quoteList } from '../format';
import { isLasso, type Settings } from './settings';

export const MOST_PIECES = 10;
const PIECES = `A curve's degrees of freedom, or a number of bands, must be a whole number from 2 to ${MOST_PIECES}.`;
const pieces = z.int(PIECES).min(2, PIECES).max(MOST_PIECES, PIECES);

/** What a linear model may have beside, or in place of, a straight line in each feature. */
export const modelTermSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('interaction'), features: z.tuple([z.string(), z.string()]) }),
  /** A natural cubic spline, with its knots at quantiles of the training rows. */
  z.object({ kind: z.literal('spline'), feature: z.string(), df: pieces }),
  /** At most `count` bands, cut where the training rows' classes differ most. */
  z.object({ kind: z.literal('bands'), feature: z.string(), count: pieces }),
]);

export type ModelTerm = z.infer<typeof modelTermSchema>;
/** A term that takes the place of a number's straight line. */
export type ShapeTerm = Exclude<ModelTerm, { kind: 'interaction' }>;

export const DEFAULT_DF = 3;
export const DEFAULT_BANDS = 4;

/** How a model departs from the task's features. */
export interface OwnTerms {
  /** The features that it leaves out. */
  without?: string[];
  terms?: ModelTerm[];
}

export function featuresOfTerm(term: ModelTerm): string[] {
  return term.kind === 'interaction' ? term.features : [term.feature];
}

export function ownFeatures(features: string[], { without = [] }: OwnTerms): string[] {
  const left = new Set(without);
  return features.filter((name) => !left.has(name));
}

/** A term rests while one of its features is unticked, and comes back with it. */
export function activeTerms(features: string[], own: OwnTerms): ModelTerm[] {
  const used = ownFeatures(features, own);
  return (own.terms ?? []).filter((term) => featuresOfTerm(term).every((name) => used.includes(name)));
}

/** A number has one shape and a pair one interaction, so the term replaces any other of the same features. */
export function withTerm(terms: ModelTerm[], added: ModelTerm): ModelTerm[] {
  const keyOf = (term: ModelTerm): string => JSON.stringify(featuresOfTerm(term).toSorted());
  return terms.some((term) => keyOf(term) === keyOf(added))
    ? terms.map((term) => (keyOf(term) === keyOf(added) ? added : term))
    : [...terms, added];
}

/** After columns have changed their names. */
export function renameInTerms<Own extends OwnTerms>(own: Own, rename: (name: string) => string): Own {
  const renamed = (term: ModelTerm): ModelTerm =>
    term.kind === 'interaction'
      ? { ...term, features: [rename(term.features[0]), rename(term.features[1])] }
      : { ...term, feature: rename(term.feature) };
  const { without, terms } = own;
  return {
    ...own,
    ...(without && { without: without.map(rename) }),
    ...(terms && { terms: terms.map(renamed) }),
  };
}

export function describeTerm(term: ModelTerm): string {
  if (term.kind === 'interaction') return term.features.map(quote).join(' × ');
  return term.kind === 'spline' ? `a curve in ${quote(term.feature)}` : `bands of ${quote(term.feature)}`;
}

const MOST_NAMED = 10;

/** "as a lasso, with a curve in “Age”, without “Debt”"; empty for a model that takes the task's features as they are. */
export function describeOwnTerms(features: string[], own: OwnTerms & { settings?: Settings }): string {
  const terms = activeTerms(features, own).map(describeTerm);
  const used = ownFeatures(features, own);
  const unused = features.filter((name) => own.without?.includes(name));
  const hasFew = used.length > 0 && used.length < unused.length;
  return [
    own.settings && isLasso(own.settings) && (own.settings.l1 === 1 ? 'as a lasso' : 'as an elastic net'),
    hasFew && `on only ${quoteList(used, MOST_NAMED)}`,
    terms.length > 0 && `with ${formatList(terms)}`,
    !hasFew && unused.length > 0 && `without ${quoteList(unused)}`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function shapeOf(terms: ModelTerm[], feature: string): ShapeTerm | undefined {
  return terms.find((term): term is ShapeTerm => term.kind !== 'interaction' && term.feature === feature);
}
