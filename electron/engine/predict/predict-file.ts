import { attempt } from '@shared/core/problem';
import type { Reading, ReadingOptions } from '@shared/core/work/reading';
import type { Host } from '@shared/pipeline/context';
import { withoutJoins } from '@shared/predict/inputs';
import { predictTable, type Predictor } from '@shared/predict/predict';
import type { PredictedFile } from '@shared/queries/query';
import { findColumns } from './find-columns';
import { readNewRows } from './read-new-rows';

export interface PredictOrder {
  path: string;
  options: ReadingOptions;
  training: Reading;
  predictor: Predictor;
}

const OWN_COLUMNS = {
  code: 'already-joined',
  message: 'The file already holds the joined columns, so its own cells are used.',
  note: true,
} as const;

/** A file that holds every joined column that the model reads is not joined again. */
export async function predictFile(
  { path, options, training, predictor }: PredictOrder,
  host: Host,
): Promise<PredictedFile> {
  const { joinedInputs: inputs, steps } = predictor;
  const isJoined =
    inputs && (await attempt(() => findColumns(path, options, inputs, training, host.poll))).ok;
  const used = isJoined ? { ...predictor, inputs, steps: withoutJoins(steps) } : predictor;
  const rows = await readNewRows(path, options, used.inputs, training, host.progress);
  const predictions = predictTable(used, rows.table, host.poll);
  if (isJoined) predictions.warnings.push(OWN_COLUMNS);
  return { ...rows, predictions };
}
