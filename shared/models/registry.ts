import { formatList, quote } from '../format';
import { Problem } from '../problem';
import { ascent } from './ascent';
import { logistic } from './logistic';
import type { ModelKind } from './model';

export const MODELS: readonly ModelKind[] = [logistic, ascent];

export function findModel(id: string): ModelKind {
  const kind = MODELS.find((candidate) => candidate.id === id);
  if (kind) return kind;
  const ids = MODELS.map((candidate) => candidate.id);
  throw new Problem(
    'no-such-model',
    `There is no model ${quote(id)}. There are ${formatList(ids, ids.length)}.`,
  );
}
