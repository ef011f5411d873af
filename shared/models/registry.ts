import { formatList, quote } from '../core/format';
import { Problem } from '../core/problem';
import { ascent } from './ascent';
import { bayesLogistic } from './bayes-logistic';
import { forest } from './forest';
import { hierarchical } from './hierarchical';
import { lda } from './lda';
import { logistic } from './logistic';
import { majority } from './majority';
import { mixture } from './mixture';
import type { AnyModelKind, ModelInfo } from './model';

export const MODELS: readonly AnyModelKind[] = [
  logistic,
  ascent,
  bayesLogistic,
  hierarchical,
  mixture,
  majority,
  lda,
  forest,
];

export function findModel(id: string): AnyModelKind {
  const kind = MODELS.find((candidate) => candidate.id === id);
  if (kind) return kind;
  const ids = MODELS.map((candidate) => candidate.id);
  throw new Problem(
    'no-such-model',
    `There is no model ${quote(id)}. There are ${formatList(ids, ids.length)}.`,
  );
}

export function infoOf({ id, label, summary, settings, yardstick, guesses }: AnyModelKind): ModelInfo {
  return { id, label, summary, settings, yardstick, guesses };
}
