import type { OwnTerms } from '../core/work/term';

/** Kinds of model, from the easiest to explain: straight boundaries, rules, curves, then those that cannot be read. */
const SIMPLEST_FIRST = [
  'majority',
  'ordinal',
  'logistic',
  'lda',
  'ascent',
  'bayes-logistic',
  'tree',
  'hierarchical',
  'additive',
  'mixture',
  'kernel',
  'forest',
  'boosting',
  'blend',
];

/** A kind that is not listed is never called simpler than one that is. */
export function complexityOf(kind: string): number {
  return SIMPLEST_FIRST.includes(kind) ? SIMPLEST_FIRST.indexOf(kind) : SIMPLEST_FIRST.length;
}

/** Within ±½, so that it orders only models of one kind: each term counts for more, and each feature left out for less. */
export function extraComplexity({ terms = [], without = [] }: OwnTerms): number {
  return Math.atan(terms.length - without.length) / Math.PI;
}
