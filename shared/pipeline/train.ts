import { quote, quoteList } from '../core/format';
import { Problem } from '../core/problem';
import type { Settings } from '../core/work/settings';
import type { AnyModelKind, Fit, FitContext, Labels, TrainingData } from '../models/model';
import type { CodingHints } from '../preprocess/coding';
import type { Rows } from '../preprocess/rows';
import type { Column } from '../table/table';
import type { Pipeline } from './pipeline';

export type TrainingRows = Rows<Column> & Labels & CodingHints;

export interface Trained extends Omit<Fit, 'parameters'> {
  fit: Pipeline;
  /** What the model was given. The caller releases it. */
  data: TrainingData<object>;
}

/** Survey weights are never ignored. */
export function checkTakesWeights({ takesWeights, label }: AnyModelKind): void {
  if (takesWeights) return;
  throw new Problem(
    'takes-no-weights',
    `${quote(label)} cannot take survey weights. Logistic regression can.`,
  );
}

/** Learns the preprocessing, and then the model, from these rows alone. */
export async function train(
  kind: AnyModelKind,
  settings: Settings,
  rows: TrainingRows,
  context: FitContext,
): Promise<Trained> {
  const { labels, groups, weights, classes, positive } = rows;
  if (weights) checkTakesWeights(kind);
  const { state: preprocessing, input } = (kind.inputAt?.(settings) ?? kind.input).learn(
    rows,
    rows,
    context.poll,
  );
  if (context.final && preprocessing.constant.length === rows.columns.length) {
    const message = `No feature varies over the training rows (${quoteList(preprocessing.constant)}), so there is nothing to learn from.`;
    throw new Problem('no-features', message);
  }
  const data = { ...input, labels, groups, weights, classes, positive };
  const { parameters, ...rest } = await kind.fit(data, settings, context);
  return {
    fit: { kind: kind.id, version: kind.version, classes, positive, preprocessing, parameters },
    data,
    ...rest,
  };
}
