import { bisectLeft, max, range } from 'd3-array';
import { formatCount, quoteList, sentences } from '../../core/format';
import { Problem } from '../../core/problem';
import type { SurfaceMode } from '../../core/work/examples';
import type { Decision } from '../../metrics/decision';
import { thinnedIterations } from '../../models/ascent/thinning';
import type { History } from '../../models/parts';
import {
  atIteration,
  extraRowWork,
  inputWidth,
  isSampled,
  withDraws,
  type Pipeline,
} from '../../pipeline/pipeline';
import { rowsFor } from '../../preprocess/rows';
import type { Dataset } from '../../task/dataset';
import { finalTraining, stratifiedSample } from '../../task/sample';
import type { Result } from '../../validation/result';
import { rowWork } from '../row-work';
import { followingData, gridAxes, gridSize, overGrid, type OtherFeatures } from './other-features';
import { chooseResolution, drawsEach, MOST_FRAMES, type Demand, type Resolution } from './resolution';
import { panelProbabilities, sideOf, sourceOf } from './surface';
import { FULL_PROBABILITY, type SurfaceAnimation } from './types';
import { judgeAsScored, judgeEachIteration } from './wrong-rows';

export interface AnimationRequest {
  dataset: Dataset;

  result: Pick<Result, 'fit' | 'scored' | 'scoredRows' | 'basis'> & { history?: History };
  /** The pair plot's. */
  features: string[];
  mode: SurfaceMode;
  rule: Decision;
}

/** Cells of the training rows from which the other terms are regressed on a pair. */
const REGRESSION_CELLS = 500_000;
/** Multiplications for the confusion matrices of all frames. */
const COUNTING_BUDGET = 3e8;
const FEWEST_SAMPLED_ROWS = 2_000;

/** About `count` of the kept iterations, from the first to the last, evenly spaced in their logarithm. */
function frameIterations(kept: Int32Array, count: number): number[] {
  if (kept.length <= count) return [...kept];
  return [
    ...new Set(
      thinnedIterations(kept[kept.length - 1], count).map((iteration) => kept[bisectLeft(kept, iteration)]),
    ),
  ];
}

function following(dataset: Dataset, fit: Pipeline, onPanels: number[], poll: () => void): OtherFeatures {
  const training = finalTraining(dataset);
  poll();
  const most = Math.max(FEWEST_SAMPLED_ROWS, Math.floor(REGRESSION_CELLS / Math.max(1, inputWidth(fit))));
  const { rows } = stratifiedSample(training, most, 1);
  const { codings } = fit.preprocessing;
  return followingData(codings, rowsFor(codings, { columns: dataset.features, index: rows }), onPanels);
}

/** From point after point to class after class, in 16 bits. */
function packed(probabilities: Float64Array, classes: number): Uint16Array {
  const points = probabilities.length / classes;
  const rounded = new Uint16Array(probabilities.length);
  for (let k = 0; k < classes; k++) {
    for (let point = 0; point < points; point++) {
      rounded[k * points + point] = FULL_PROBABILITY * probabilities[point * classes + k] + 0.5;
    }
  }
  return rounded;
}

function captionOf(
  request: AnimationRequest,
  demand: Demand,
  resolution: Resolution,
  counted: number | null,
): string {
  const { result, features, mode } = request;
  const { preprocessing } = result.fit;
  const aside = features.filter((feature) => sourceOf(preprocessing, feature) < 0);
  const grid =
    resolution.gridPoints < demand.gridPoints
      ? `a fixed sample of ${resolution.gridPoints} points of a grid`
      : 'a grid';
  const rest =
    mode === 'follow'
      ? 'The other features follow the data: each is set to its least-squares prediction from the pair.'
      : `The probability is averaged over ${grid} on the other features, some of which may be far from any real row.`;
  const alone =
    features.length === 2 &&
    preprocessing.codings.every(
      ({ feature }) => features.includes(feature) || preprocessing.unused.includes(feature),
    );
  return sentences(
    alone ? 'The model uses no other features.' : rest,
    demand.sampled && `It is the mean of ${drawsEach(resolution) * resolution.gridPoints} posterior draws.`,
    aside.length > 0 &&
      `The model does not use ${quoteList(aside)}, so the surface is flat along ${aside.length === 1 ? 'it' : 'them'}.`,
    counted !== null && `The counts come from a sample of ${formatCount(counted)} rows.`,
    request.dataset.classes.length === 2 &&
      request.rule.cutoff !== 0.5 &&
      'The line is where both classes are as likely, while rings and counts follow the cut-off.',
  );
}

/** A fitted model's surface behind every panel of a pair plot; of a model with a history, frame by frame. */
export function animation(request: AnimationRequest, progress: (share: number) => void): SurfaceAnimation {
  const { dataset, result, features, mode, rule } = request;
  const { fit, history } = result;
  const { preprocessing } = fit;
  if (features.length < 2) throw new Problem('too-few-features', 'A surface needs two number features.');
  let done = 0;
  const poll = (): void => progress(done);

  const pairs = features.flatMap((_, y) => range(y).map((x) => ({ x, y })));
  const sources = features.map((feature) => sourceOf(preprocessing, feature));
  const axes = mode === 'average' ? gridAxes(dataset, preprocessing, poll) : [];
  const frames = history?.iterations.length ?? 1;
  const demand: Demand = {
    panels: pairs.length,
    terms: inputWidth(fit),
    classes: dataset.classes.length,
    sampled: isSampled(fit),
    extra: extraRowWork(fit, Math.min(MOST_FRAMES, frames)),
    gridPoints: max(pairs, ({ x, y }) => gridSize(axes, sources[x], sources[y])) ?? 1,
    frames,
  };
  const resolution = chooseResolution(demand);
  const iterations = history ? frameIterations(history.iterations, resolution.frames) : [null];
  const fits = iterations.map((iteration) => (iteration === null ? fit : atIteration(fit, iteration)));
  const others =
    mode === 'average'
      ? overGrid(axes, preprocessing.codings, resolution.gridPoints)
      : following(dataset, fit, sources, poll);
  const sides = features.map((feature) => {
    poll();
    return sideOf(dataset, preprocessing, feature, resolution.size);
  });
  const panels = pairs.map(({ x, y }, index) => {
    done = index / pairs.length;
    const exact = panelProbabilities(sides[x], sides[y], others, fits, drawsEach(resolution), poll);
    return exact.map((probabilities) => ({ x, y, probabilities: packed(probabilities, demand.classes) }));
  });

  const judging = { dataset, result, rule, poll };
  const countable = Math.max(
    FEWEST_SAMPLED_ROWS,
    Math.floor(COUNTING_BUDGET / (iterations.length * rowWork(demand))),
  );
  const judged = history
    ? judgeEachIteration(judging, fits, countable)
    : judgeAsScored(judging, withDraws(fit, resolution.draws));
  progress(1);
  return {
    size: resolution.size,
    frames: iterations.map((iteration, frame) => ({
      iteration,
      logLikelihood: history && iteration !== null ? history.logLikelihood[iteration] : null,
      surfaces: panels.map((surfaces) => surfaces[frame]),
      ...judged.frames[frame],
    })),
    basis: judged.basis,
    caption: captionOf(request, demand, resolution, judged.sampled),
  };
}
