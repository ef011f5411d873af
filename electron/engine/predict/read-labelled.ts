import { attempt, unwrap } from '@shared/core/problem';
import type { Reading, ReadingOptions } from '@shared/core/work/reading';
import type { TrainingFields } from '@shared/monitor/training-fields';
import type { Host } from '@shared/pipeline/context';
import { matchColumns } from '@shared/table/matching';
import { findColumns } from './find-columns';
import { readNewRows, type ReadRows } from './read-new-rows';

export interface LabelledOrder {
  path: string;
  options: ReadingOptions;
  training: Reading;
  fields: TrainingFields;
}

/** Reads whichever of the training file's columns the file has. Null, at once, where it lacks the outcome. */
export async function readLabelled(
  { path, options, training, fields }: LabelledOrder,
  host: Host,
): Promise<ReadRows | null> {
  const all = fields.joined ?? fields.own;
  const outcome = all.filter(({ name }) => fields.outcome.includes(name));
  const found = await attempt(() => findColumns(path, options, outcome, training, host.poll));
  if (!found.ok && found.problem.code === 'missing-column') return null;
  const matched = matchColumns(all, unwrap(found).names);
  const present = all.filter((_, at) => matched[at] !== undefined);
  return readNewRows(path, options, present, training, host.progress);
}
