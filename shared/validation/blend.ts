/**
 * The weights w of a blend maximise Σᵢ log Σₘ wₘ pᵢₘ, where pᵢₘ is the held-out probability that model m gave to row
 * i's class. That is the likelihood of a mixture, which EM climbs from equal weights. It is stopped early, which keeps
 * models that the rows cannot tell apart at like weights.
 */

import { group, range, sum } from 'd3-array';
import { Problem } from '../core/problem';
import { rankScores, SMALLEST_PROBABILITY } from '../metrics/ranking';
import type { Scored } from '../metrics/scored';
import type { Blend } from '../models/blend';
import type { AnyModelKind } from '../models/model';
import { allPositions, evenlySpread, gather, positionsWhere, valuesAt } from '../numerics/arrays/positions';
import { sharedFloat64 } from '../numerics/arrays/shared-arrays';
import type { Pipeline } from '../pipeline/pipeline';
import { countGroups } from '../task/groups';
import { CROSS_VALIDATE } from '../task/remedies';
import { heldOutTradeoffs } from './held-out-tradeoffs';
import type { Result } from './result';

const ITERATIONS = 100;
const MOST_ROWS = 20_000;
/** A model with less is left out, since it would still take its whole time to predict. */
const LEAST_WEIGHT = 0.03;

export const NEEDS_FOLDS =
  'A blend learns its weights from held-out predictions, and so needs cross-validation.';

function chooseWeights(members: Scored[], rows: Int32Array, poll: () => void): number[] {
  const [{ truth, classes, weights: rowWeights }] = members;
  const sample = evenlySpread(rows.length, MOST_ROWS).map((at) => rows[at]);
  const count = members.length;
  const pulls = sample.map((row) => rowWeights?.[row] ?? 1);
  const total = sum(pulls);
  const own = new Float64Array(sample.length * count).map((_, at) => {
    const row = sample[Math.floor(at / count)];
    return Math.max(
      SMALLEST_PROBABILITY,
      members[at % count].probabilities[row * classes.length + truth[row]],
    );
  });
  let weights = new Float64Array(count).fill(1 / count);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    poll();
    const shares = new Float64Array(count);
    for (let first = 0; first < own.length; first += count) {
      let mixed = 0;
      for (let m = 0; m < count; m++) mixed += weights[m] * own[first + m];
      for (let m = 0; m < count; m++) shares[m] += (pulls[first / count] * own[first + m]) / mixed;
    }
    weights = weights.map((weight, m) => (weight * shares[m]) / total);
  }
  const least = Math.min(LEAST_WEIGHT, Math.max(...weights));
  const kept = Array.from(weights, (weight) => (weight >= least ? weight : 0));
  return kept.map((weight) => weight / sum(kept));
}

/** What a blend's weights come to. It holds no fit, so that none has to be copied between threads. */
export interface BlendedScores extends Pick<Result, 'scored' | 'ranking' | 'tradeoffs'> {
  /** For each member: in the final fit, and then in each fold. */
  weights: number[][];
}

/** `members` are cross-validated on the same folds. A fold's rows have no part in the weights that score them. */
export function blendScores(members: Scored[], poll: () => void): BlendedScores {
  const [first] = members;
  const { foldOf, truth, classes, positive } = first;
  if (!foldOf) throw new Problem('blend-needs-folds', NEEDS_FOLDS, CROSS_VALIDATE);
  const width = classes.length;
  const probabilities = sharedFloat64(truth.length * width);
  const folds = range(countGroups(foldOf)).map((fold) => {
    const weights = chooseWeights(
      members,
      positionsWhere(truth.length, (row) => foldOf[row] !== fold),
      poll,
    );
    const rows = positionsWhere(truth.length, (row) => foldOf[row] === fold);
    const own = new Float64Array(rows.length * width);
    rows.forEach((row, at) => {
      for (let k = 0; k < width; k++) {
        for (let m = 0; m < members.length; m++)
          own[at * width + k] += weights[m] * members[m].probabilities[row * width + k];
        probabilities[row * width + k] = own[at * width + k];
      }
    });
    const heldOut = {
      probabilities: own,
      truth: gather(truth, rows),
      weights: first.weights && valuesAt(first.weights, rows),
    };
    return { weights, heldOut };
  });
  const scored = { ...first, probabilities };
  const final = chooseWeights(members, allPositions(truth.length), poll);
  return {
    weights: [final, ...folds.map(({ weights }) => weights)],
    scored,
    ranking: rankScores(scored, poll),
    tradeoffs:
      width === 2
        ? heldOutTradeoffs(
            folds.map(({ heldOut }) => heldOut),
            positive,
            true,
          )
        : [],
  };
}

function blendedFit(
  kind: AnyModelKind,
  fits: (Pipeline & { name: string })[],
  weights: number[],
): Pipeline & { parameters: Blend } {
  const members = fits
    .map(({ kind, version, name, preprocessing, parameters }, m) => ({
      kind,
      version,
      name,
      weight: weights[m],
      preprocessing,
      parameters,
    }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight);
  const readers = members.map(({ preprocessing }) => preprocessing);
  // A feature's new rows are checked as the weightiest member that reads it would check them.
  const codings = [
    ...group(
      readers.flatMap((reader) => reader.codings),
      ({ feature }) => feature,
    ).values(),
  ].map(([first]) => first);
  const used = new Set(
    readers.flatMap((reader) =>
      reader.codings.map(({ feature }) => feature).filter((name) => !reader.unused.includes(name)),
    ),
  );
  const unused = codings.map(({ feature }) => feature).filter((name) => !used.has(name));
  const constant = unused.filter((name) => readers.some((reader) => reader.constant.includes(name)));
  const { classes, positive } = fits[0];
  return {
    kind: kind.id,
    version: kind.version,
    classes,
    positive,
    preprocessing: { codings, constant, collinear: [], unused },
    parameters: { members },
  };
}

export function blendResult(
  kind: AnyModelKind,
  members: { name: string; result: Result }[],
  { weights, ...scores }: BlendedScores,
): Result {
  const [fit, ...folds] = weights.map((own, split) =>
    blendedFit(
      kind,
      members.map(({ name, result }) => ({ ...(split === 0 ? result.fit : result.folds[split - 1]), name })),
      own,
    ),
  );
  const used = members.filter((_, m) => weights[0][m] > 0).map(({ result }) => result);
  const { basis, scoredRows, unseen } =
    used.find((result) => result.fit.preprocessing.codings.length > 0) ?? used[0];
  return {
    ...scores,
    fit,
    folds,
    parts: { weights: fit.parameters.members.map(({ name, weight }) => ({ name, weight })) },
    basis,
    scoredRows,
    unseen,
    unusedFeatures: fit.preprocessing.unused,
    warnings: [],
    seconds: sum(used, ({ seconds }) => seconds),
  };
}
