import { sum } from 'd3-array';
import { plural } from '../core/format';
import { Problem, type Warning } from '../core/problem';
import { rankScores, type Ranking } from '../metrics/ranking';
import type { Scored } from '../metrics/scored';
import type { Tradeoff } from '../metrics/tradeoff';
import type { Parts } from '../models/parts';
import { gather } from '../numerics/arrays/positions';
import { sharedFloat64 } from '../numerics/arrays/shared-arrays';
import { weightsAt } from '../numerics/statistics/weighted';
import type { Pipeline } from '../pipeline/pipeline';
import { describeUnseen } from '../preprocess/coding';
import type { Dataset } from '../task/dataset';
import { allScoredPositions, scoredPositions, splitsOf } from '../task/folds';
import { scoreBasis } from '../task/validation';
import type { SplitOutcome } from './fit-split';
import { heldOutTradeoffs } from './held-out-tradeoffs';
import { preprocessingNotes } from './preprocessing-notes';
import { selectionNote } from './selection';
import { coveredSeconds } from './timing';

/** What fitting a model to a task gave. Nothing in it depends on the cut-off or the threshold. */
export interface Result {
  /** The final fit: the one that is shown, and that predicts new rows. */
  fit: Pipeline;
  parts: Parts;
  /** Under cross-validation, the fits that the scores came from. */
  folds: Pipeline[];
  scored: Scored;
  basis: ReturnType<typeof scoreBasis>;
  /** The table's row for each scored row, in rising order. */
  scoredRows: Int32Array;
  /** 1 for each scored row with a level that its model never saw. */
  unseen: Uint8Array;
  ranking: Ranking;
  /** What a cut-off is chosen from: the final fit's, then each fold's. Empty without folds, or with more than two classes. */
  tradeoffs: Tradeoff[];
  /** The task's features that the final fit could not use. */
  unusedFeatures: string[];
  warnings: Warning[];
  seconds: number;
}

/** The final fit's warnings, then any kind that only folds had: the scores come from the folds. */
function mergeWarnings([final, ...folds]: SplitOutcome[]): Warning[] {
  const merged = [...final.warnings];
  for (const warning of folds.flatMap((fold) => fold.warnings)) {
    if (merged.some(({ code }) => code === warning.code)) continue;
    const count = folds.filter((fold) => fold.warnings.some(({ code }) => code === warning.code)).length;
    merged.push({ ...warning, message: `In ${count} of ${folds.length} folds: ${warning.message}` });
  }
  return merged;
}

function unseenNote(unseen: Uint8Array, { preprocessing }: Pipeline): Warning[] {
  const count = sum(unseen);
  if (count === 0) return [];
  const message = `${plural(count, 'held-out row has', 'held-out rows have')} a level that no training row had. ${describeUnseen(preprocessing.codings)}`;
  return [{ code: 'unseen-level', message, note: true }];
}

/** `outcomes` are in the order of `allSplits`. */
export function assembleResult(dataset: Dataset, outcomes: SplitOutcome[], poll: () => void): Result {
  const { classes, positive, foldOf, validation } = dataset;
  const width = classes.length;
  const positions = allScoredPositions(foldOf, validation);
  const placeOf = new Int32Array(foldOf.length);
  positions.forEach((position, place) => (placeOf[position] = place));
  const probabilities = sharedFloat64(positions.length * width);
  const unseen = new Uint8Array(positions.length);
  splitsOf(validation).forEach((split, index) => {
    poll();
    const outcome = outcomes[index];
    scoredPositions(foldOf, split).forEach((position, at) => {
      const place = placeOf[position];
      for (let k = 0; k < width; k++)
        probabilities[place * width + k] = outcome.probabilities[at * width + k];
      unseen[place] = outcome.unseen[at];
    });
  });
  if (!outcomes.every((outcome) => outcome.probabilities.every(Number.isFinite))) {
    throw new Problem(
      'not-finite',
      'Some probabilities could not be computed. Look for an extreme value among the features.',
    );
  }
  const [final, ...others] = outcomes;
  const crossValidated = validation.plan === 'cv';
  const folds = crossValidated ? others : [];
  const scored: Scored = {
    classes,
    positive,
    truth: gather(dataset.labels, positions),
    probabilities,
    groups: dataset.groups && gather(dataset.groups, positions),
    ...(crossValidated && { foldOf }),
    ...(dataset.weights && { weights: weightsAt(dataset.weights, positions) }),
  };
  return {
    fit: final.fit,
    parts: final.parts,
    folds: folds.map(({ fit }) => fit),
    scored,
    basis: scoreBasis(validation),
    scoredRows: gather(dataset.rows, positions),
    unseen,
    ranking: rankScores(scored, poll),
    tradeoffs: width === 2 ? heldOutTradeoffs(others, positive, crossValidated) : [],
    unusedFeatures: final.unusedFeatures,
    warnings: [
      ...mergeWarnings([final, ...folds]),
      ...preprocessingNotes(
        final.fit.preprocessing,
        folds.map(({ fit }) => fit.preprocessing),
      ),
      ...selectionNote(final.fit),
      ...unseenNote(unseen, final.fit),
    ],
    seconds: coveredSeconds(outcomes.flatMap(({ spans }) => spans)),
  };
}

/** The fits that the scores came from, in the order of the splits that score. */
export function scoringFits({ folds, fit }: Result): Pipeline[] {
  return folds.length > 0 ? folds : [fit];
}
