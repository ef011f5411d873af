import { bisectLeft, max, range } from 'd3-array';
import { formatCount, quoteList } from '../../core/format';
import { Problem } from '../../core/problem';
import type { SurfaceMode } from '../../core/work/examples';
import type { Decision } from '../../metrics/decision';
import { thinnedIterations } from '../../models/ascent/thinning';
import type { ModelKind } from '../../models/model';
import type { History } from '../../models/parts';
import { encode, type Encoding } from '../../preprocess/encoding';
import type { Dataset } from '../../task/dataset';
import { finalTraining, stratifiedSample } from '../../task/sample';
import { quickPrediction, rowWork } from '../../validation/quick-prediction';
import type { Result } from '../../validation/result';
import { chooseResolution, drawsEach, type Demand, type Resolution } from './resolution';
import { panelProbabilities, sideOf, termOf } from './surface';
import { FULL_PROBABILITY, type SurfaceAnimation } from './types';
import { followingData, gridAxes, gridSize, overGrid, type OtherFeatures } from './typical-rows';
import { judgeAsScored, judgeEachIteration } from './wrong-rows';

export interface AnimationRequest {
  dataset: Dataset;
  kind: ModelKind;
  result: Pick<Result, 'encoding' | 'parameters' | 'scored' | 'scoredRows' | 'basis'> & { history?: History };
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

/** About `count` of the kept steps, from the first to the last, evenly spaced in their logarithm. */
function frameIterations(kept: Int32Array, count: number): number[] {
  if (kept.length <= count) return [...kept];
  return [
    ...new Set(thinnedIterations(kept[kept.length - 1], count).map((step) => kept[bisectLeft(kept, step)])),
  ];
}

function following(
  dataset: Dataset,
  encoding: Encoding,
  panelTerms: number[],
  poll: () => void,
): OtherFeatures {
  const training = finalTraining(dataset);
  poll();
  const most = Math.max(FEWEST_SAMPLED_ROWS, Math.floor(REGRESSION_CELLS / encoding.terms.length));
  const { rows } = stratifiedSample(training, most, 1);
  return followingData(encode(encoding, dataset.features, rows, poll).matrix, panelTerms);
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
  const aside = features.filter((feature) => termOf(result.encoding, feature) < 0);
  const grid =
    resolution.gridPoints < demand.gridPoints
      ? `a fixed sample of ${resolution.gridPoints} points of a grid`
      : 'a grid';
  const rest =
    mode === 'follow'
      ? 'The other features follow the data: each is set to its least-squares prediction from the pair.'
      : `The probability is averaged over ${grid} on the other features, some of which may be far from any real row.`;
  const alone =
    features.length === 2 && result.encoding.terms.every(({ feature }) => features.includes(feature));
  return [
    alone ? 'The model uses no other features.' : rest,
    demand.sampled && `It is the mean of ${drawsEach(resolution) * resolution.gridPoints} posterior draws.`,
    aside.length > 0 &&
      `The model set ${quoteList(aside)} aside, so the surface is flat along ${aside.length === 1 ? 'it' : 'them'}.`,
    counted !== null && `The counts come from a sample of ${formatCount(counted)} rows.`,
    request.dataset.classes.length === 2 &&
      request.rule.cutoff !== 0.5 &&
      'The line is where both classes are as likely, while rings and counts follow the cut-off.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** A fitted model's surface behind every panel of a pair plot; of a model with a history, step by step. */
export function animation(request: AnimationRequest, progress: (share: number) => void): SurfaceAnimation {
  const { dataset, kind, result, features, mode, rule } = request;
  const { encoding, parameters } = result;
  if (features.length < 2) throw new Problem('too-few-features', 'A surface needs two number features.');
  let done = 0;
  const poll = (): void => progress(done);
  const history = kind.atIteration && result.history;
  const pairs = features.flatMap((_, y) => range(y).map((x) => ({ x, y })));
  const terms = features.map((feature) => termOf(encoding, feature));
  const axes = mode === 'average' ? gridAxes(dataset, encoding, poll) : [];
  const demand: Demand = {
    panels: pairs.length,
    terms: encoding.terms.length,
    classes: dataset.classes.length,
    sampled: kind.predictDraw !== undefined,
    gridPoints: max(pairs, ({ x, y }) => gridSize(axes, encoding, terms[x], terms[y])) ?? 1,
    frames: history?.iterations.length ?? 1,
  };
  const resolution = chooseResolution(demand);
  const steps = history ? frameIterations(history.iterations, resolution.frames) : [null];
  const predictors = steps.map((step) =>
    quickPrediction(
      kind,
      step === null ? parameters : kind.atIteration?.(parameters, step),
      drawsEach(resolution),
      poll,
    ),
  );

  const others =
    mode === 'average'
      ? overGrid(axes, encoding, resolution.gridPoints)
      : following(dataset, encoding, terms, poll);
  const sides = features.map((feature) => {
    poll();
    return sideOf(dataset, encoding, feature, resolution.size);
  });
  const panels = pairs.map(({ x, y }, index) => {
    done = index / pairs.length;
    const exact = panelProbabilities(sides[x], sides[y], others, predictors);
    return exact.map((probabilities) => ({ x, y, probabilities: packed(probabilities, demand.classes) }));
  });

  const judging = { dataset, result, rule, poll };
  const countable = Math.max(
    FEWEST_SAMPLED_ROWS,
    Math.floor(COUNTING_BUDGET / (steps.length * rowWork(demand))),
  );
  const judged = history
    ? judgeEachIteration(judging, predictors, countable)
    : judgeAsScored(judging, quickPrediction(kind, parameters, resolution.draws, poll));
  progress(1);
  return {
    size: resolution.size,
    frames: steps.map((step, frame) => ({
      step,
      logLikelihood: history && step !== null ? history.logLikelihood[step] : null,
      surfaces: panels.map((surfaces) => surfaces[frame]),
      ...judged.frames[frame],
    })),
    basis: judged.basis,
    caption: captionOf(request, demand, resolution, judged.sampled),
  };
}
