/** Which rows a frame gets wrong. */

import { bisectLeft } from 'd3-array';
import { drawnRows } from '../../explore/pairs';
import { confusionOf, decide, type Decision } from '../../metrics/decision';
import { gather, positionsWhere } from '../../numerics/arrays/positions';
import { predict, predictEach, type Pipeline } from '../../pipeline/pipeline';
import type { Rows } from '../../preprocess/rows';
import type { Dataset } from '../../task/dataset';
import { scoredPositions, splitsOf } from '../../task/folds';
import { rowsAt, stratifiedSample, type Sample } from '../../task/sample';
import type { Result } from '../../validation/result';
import type { AnimationFrame, SurfaceAnimation } from './types';

export interface Judged {
  frames: Pick<AnimationFrame, 'wrong' | 'confusion'>[];
  basis: SurfaceAnimation['basis'];
  /** How many rows the confusion matrices count, where those are a sample. */
  sampled: number | null;
}

interface Judging {
  dataset: Dataset;
  result: Pick<Result, 'scored' | 'scoredRows' | 'basis'>;
  rule: Decision;
  poll: () => void;
}

/** An undecided row counts as wrong, as it does in the accuracy. */
function wrongRows(
  { dataset, rule }: Judging,
  { labels }: Sample,
  probabilities: Float64Array,
  foldOf?: Int32Array,
): Uint8Array {
  const predicted = decide(
    { classes: dataset.classes, positive: dataset.positive, probabilities, foldOf },
    rule,
  );
  return Uint8Array.from(predicted, (label, at) => Number(label !== labels[at]));
}

/** As the model was scored. A drawn row that was not scored, a training row under a split, is predicted now. */
export function judgeAsScored(judging: Judging, fit: Pipeline): Judged {
  const { dataset, result, rule, poll } = judging;
  const { scored, scoredRows } = result;
  const width = dataset.classes.length;
  const drawn = drawnRows(dataset);
  const probabilities = new Float64Array(drawn.rows.length * width);
  const copy = (at: number, from: Float64Array, place: number): void =>
    probabilities.set(from.subarray(place * width, (place + 1) * width), at * width);
  const places = drawn.rows.map((row) => bisectLeft(scoredRows, row));
  places.forEach((place, at) => copy(at, scored.probabilities, place));
  const unscored = rowsAt(
    drawn,
    positionsWhere(places.length, (at) => scoredRows[places[at]] !== drawn.rows[at]),
  );
  if (unscored.rows.length > 0) {
    const predicted = predict(fit, { columns: dataset.features, index: unscored.rows }, poll);
    unscored.positions.forEach((at, place) => copy(at, predicted, place));
  }
  poll();
  const foldOf = scored.foldOf && gather(scored.foldOf, places);
  const frame = {
    wrong: wrongRows(judging, drawn, probabilities, foldOf),
    confusion: confusionOf(scored, rule),
  };
  return { frames: [frame], basis: result.basis, sampled: null };
}

/** Under each frame's weights. The confusion matrix counts a split's test rows, else the training rows: `most` of them. */
export function judgeEachIteration(judging: Judging, fits: Pipeline[], most: number): Judged {
  const { dataset, rule, poll } = judging;
  const { classes, positive } = dataset;
  const [final] = splitsOf(dataset.validation);
  const eligible = rowsAt(dataset, scoredPositions(dataset.foldOf, { ...final, scores: true }));
  poll();
  const [drawn, counted] = [drawnRows(dataset), stratifiedSample(eligible, most, 1)];
  const rowsOf = ({ rows }: Sample): Rows => ({ columns: dataset.features, index: rows });
  const wrong = predictEach(fits, rowsOf(drawn), poll, (probabilities) =>
    wrongRows(judging, drawn, probabilities),
  );
  return {
    frames: predictEach(fits, rowsOf(counted), poll, (probabilities, frame) => ({
      wrong: wrong[frame],
      confusion: confusionOf({ classes, positive, truth: counted.labels, probabilities }, rule),
    })),
    basis: final.heldOut === null ? 'training' : 'held-out',
    sampled: counted.rows.length < eligible.rows.length ? counted.rows.length : null,
  };
}
