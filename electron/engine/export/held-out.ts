import { bisectRight, group, range, sum } from 'd3-array';
import type { OnProgress } from '@shared/core/progress';
import { decide, type Decision } from '@shared/metrics/decision';
import { positionsWhere } from '@shared/numerics/arrays/positions';
import type { Table } from '@shared/table/table';
import { oncePerRow } from '@shared/task/weights';
import type { Result } from '@shared/validation/result';
import { stillReads } from '../read/read-cells';
import { writeBesideInput, type Input } from './beside-input';
import { outcomes, probabilityNames } from './predictions';
import type { Cell } from './row-writer';

export interface HeldOutExport extends Omit<Input, 'table'> {
  path: string;
  asRead: Table;
  /** `asRead` has the rows of further files too, so the cells are written as the table has them. */
  isAppended?: boolean;
  /** Those of the prepared table, where steps left rows out. */
  sourceRows?: Int32Array | null;
  model: string;
  result: Result;
  rule: Decision;
}

/** The places of one row's repeats, by the fold that scored them. */
function repeatsFrom({ scoredRows, scored: { foldOf } }: Result, first: number): number[][] {
  if (first < 0) return [];
  const places = range(first, bisectRight(scoredRows, scoredRows[first], first));
  return [...group(places, (place) => foldOf?.[place]).values()];
}

/**
 * The scored rows as their file has them, then `row`, `actual`, `predicted`, each `p(CLASS)` and `model`. A row with
 * a count has a line for each fold that scored it, and `rows scored` says how many of its cases that fold had.
 */
export async function exportHeldOut(request: HeldOutExport, progress: OnProgress): Promise<string> {
  const { path, asRead, sourceRows, model, result, rule } = request;
  const { classes, truth, probabilities } = result.scored;
  const outcome = outcomes(classes, decide(result.scored, rule), probabilities);
  const placeOf = new Int32Array(asRead.rows).fill(-1);
  const firsts = oncePerRow(
    positionsWhere(truth.length, () => true),
    result.scoredRows,
  );
  for (const place of firsts)
    placeOf[sourceRows?.[result.scoredRows[place]] ?? result.scoredRows[place]] = place;
  const counted = firsts.length < truth.length;
  const predicted = result.basis === 'training' ? 'predicted (training)' : 'predicted';
  const names = [
    'row',
    'actual',
    predicted,
    ...probabilityNames(classes),
    'model',
    ...(counted ? ['rows scored'] : []),
  ];
  const linesFor = (row: number): Cell[][] =>
    repeatsFrom(result, placeOf[row]).map((places) => [
      row + 1,
      classes[truth[places[0]]],
      ...outcome(places[0]),
      model,
      ...(counted ? [places.length] : []),
    ]);
  const count = counted ? sum(firsts, (first) => repeatsFrom(result, first).length) : truth.length;
  return writeBesideInput(
    path,
    { ...request, table: asRead },
    { names, count, linesFor },
    progress,
    !request.isAppended && (await stillReads(request.sourcePath, request.options, asRead, () => progress(0))),
  );
}
