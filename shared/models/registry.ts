import { formatList, quote } from '../core/format';
import { Problem } from '../core/problem';
import { additive } from './additive';
import { ascent } from './ascent';
import { bayesLogistic } from './bayes-logistic';
import { blendOf } from './blend';
import { boosting } from './boosting';
import { forest } from './forest';
import { hierarchical } from './hierarchical';
import { kernel } from './kernel';
import { lda } from './lda';
import { logistic } from './logistic';
import { majority } from './majority';
import { mixture } from './mixture';
import type { AnyModelKind, ModelInfo } from './model';
import { ordinal } from './ordinal';
import { tree } from './tree';

/** Simpler models come first, and of two that score alike, the earlier ranks first. */
export const SINGLE_MODELS: AnyModelKind[] = [
  logistic,
  ascent,
  ordinal,
  tree,
  additive,
  kernel,
  boosting,
  bayesLogistic,
  hierarchical,
  mixture,
  majority,
  lda,
  forest,
];

export const MODELS: readonly AnyModelKind[] = [...SINGLE_MODELS, blendOf(SINGLE_MODELS)];

export function findModel(id: string): AnyModelKind {
  const kind = MODELS.find((candidate) => candidate.id === id);
  if (kind) return kind;
  const ids = MODELS.map((candidate) => candidate.id);
  throw new Problem(
    'no-such-model',
    `There is no model ${quote(id)}. There are ${formatList(ids, ids.length)}.`,
  );
}

export function infoOf({
  id,
  label,
  summary,
  settings,
  yardstick,
  guesses,
  blends,
  takesTerms,
}: AnyModelKind): ModelInfo {
  return { id, label, summary, settings, yardstick, guesses, blends, takesTerms };
}
