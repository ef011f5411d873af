import { greatest, sum } from 'd3-array';
import { ALPHA } from '../compare/compare';
import { PLAIN_95, tInterval } from '../compare/units';
import { estimateAuc, unitsIn, type AucEstimate, type Estimate } from '../explain/score-intervals';
import { decide, type Decision } from '../metrics/decision';
import { jackknifeVariance } from '../metrics/jackknife';
import { rowLogLoss } from '../metrics/ranking';
import { chancesOf, classesToJudge, scoredAt, type Scored } from '../metrics/scored';
import { unjudgedClasses } from '../metrics/unjudged';
import { evenlySpread, positionsWhere } from '../numerics/arrays/positions';
import { mean } from '../numerics/statistics/moments';
import { weighCodes, weightedMean } from '../numerics/statistics/weighted';

/** One score, as validation promised it and as new rows gave it. */
export interface ScoreChange {
  promised: Estimate;
  found: Estimate;
  /** By enough to matter. */
  hasFallen: boolean;
  /** And by more than the noise of both. */
  isWorse: boolean;
  /** A fall of less than this would pass for chance. */
  noise: number;
}

/** The class whose share is most clearly off the mean of its probabilities. */
export interface LevelGap {
  class: string;
  predicted: number;
  observed: number;
}

export interface Holding {
  /**
   * `level`: the rows are ranked as well as before, but the probabilities are too high or too low.
   * `recall`: only the share that is found at the cut-off is clearly worse.
   */
  verdict: 'held' | 'level' | 'recall' | 'worse' | 'unclear';
  logLoss: ScoreChange;
  /** With more than two classes, the mean over those that both sets of rows have. */
  auc: ScoreChange | null;
  /** Of the positive one of two classes, where the cut-off found any. */
  recall: ScoreChange | null;
  level: LevelGap | null;
}

/** The log-loss, the AUC, the level and the recall share the chance of a false alarm. */
const EACH_ALPHA = ALPHA / 4;
/** The least changes that matter: a share of the log-loss of guessing, a fall in AUC, and a factor in the odds of a share. */
const LEAST = { logLoss: 0.02, auc: 0.01, odds: 1.25 };
const FEWEST_UNITS = 20;
/** Rows times classes. The AUCs and levels of more come from a sample. */
const MOST_CELLS = 1_000_000;

interface Measured extends Estimate {
  variance: number;
  /** How many independent rows it rests on. */
  size: number;
}

function measureMean(scored: Scored, valueOf: (row: number) => number): Measured {
  const values = new Float64Array(scored.truth.length).map((_, row) => valueOf(row));
  const units = unitsIn(scored);
  const value = weightedMean(values, units.weights);
  if (units.count < 2) return { value, interval: null, variance: 0, size: 1 };
  const variance = jackknifeVariance(values, units.unitOf, units.count, units.weights);
  return {
    value,
    variance,
    size: units.freedom + 1,
    interval: tInterval(value, variance, units.freedom, PLAIN_95),
  };
}

/** A few rows can understate their own spread, so it is taken to be at least that of as many held-out rows. */
function noiseOf(promised: Measured, found: Measured): number {
  return promised.variance + Math.max(found.variance, (promised.variance * promised.size) / found.size);
}

/** What a difference must pass to be clear, with `alpha` on that side alone. */
function margin(promised: Measured, found: Measured, alpha: number): number {
  const freedom = Math.max(1, Math.min(promised.size, found.size) - 1);
  return tInterval(0, noiseOf(promised, found), freedom, { alpha: 2 * alpha, inflation: 1 })[1];
}

function changeOf(promised: Measured, found: Measured, loss: number, least: number): ScoreChange {
  const plain = ({ value, interval }: Estimate): Estimate => ({ value, interval });
  return {
    promised: plain(promised),
    found: plain(found),
    hasFallen: loss > least,
    isWorse: loss > Math.max(least, margin(promised, found, EACH_ALPHA)),
    noise: margin(promised, found, ALPHA),
  };
}

/** The classes' errors are added as if they went together, which can only overstate that of their mean. */
function meanAuc(each: AucEstimate[]): Measured {
  return {
    value: mean(each.map(({ value }) => value)),
    interval: each.length === 1 ? each[0].interval : null,
    variance: mean(each.map(({ variance }) => Math.sqrt(variance))) ** 2,
    size: mean(each.map(({ sizes: [own, rest] }) => 1 / (1 / own + 1 / rest))),
  };
}

function compareAucs(promised: Scored, found: Scored, poll: () => void): ScoreChange | null {
  const unjudged = unjudgedClasses(promised);
  const pairs = classesToJudge(found).flatMap((k) => {
    poll();
    const [before, after] = [estimateAuc(promised, k), estimateAuc(found, k)];
    return before && after && !unjudged.includes(k) ? { before, after } : [];
  });
  if (pairs.length === 0) return null;
  const [before, after] = [pairs.map((pair) => pair.before), pairs.map((pair) => pair.after)].map(meanAuc);
  return changeOf(before, after, before.value - after.value, LEAST.auc);
}

function measureRecall(scored: Scored, rule: Decision): Measured | null {
  const { truth, positive } = scored;
  const own = scoredAt(
    scored,
    positionsWhere(truth.length, (row) => truth[row] === positive),
  );
  const predicted = decide(own, rule);
  return predicted.length > 0 ? measureMean(own, (row) => Number(predicted[row] === positive)) : null;
}

function compareRecalls(promised: Scored, found: Scored, rule: Decision): ScoreChange | null {
  const [before, after] = [measureRecall(promised, rule), measureRecall(found, rule)];
  if (!before?.value || !after) return null;
  const lower = before.value / (before.value + (1 - before.value) * LEAST.odds);
  return changeOf(before, after, before.value - after.value, before.value - lower);
}

function findLevelGap(promised: Scored, found: Scored, poll: () => void): LevelGap | null {
  const judged = classesToJudge(found);
  const odds = (share: number): number => Math.log(share / (1 - share));
  const gaps = judged.flatMap((k) => {
    poll();
    const [before, after] = [promised, found].map((scored) => {
      const chances = chancesOf(scored, k);
      return measureMean(scored, (row) => Number(scored.truth[row] === k) - chances[row]);
    });
    const predicted = weightedMean(chancesOf(found, k), found.weights);
    const observed = measureMean(found, (row) => Number(found.truth[row] === k)).value;
    // A model that was always off, as a sure one is on a rare class, has not changed.
    const gap = Math.min(Math.abs(after.value), Math.abs(after.value - before.value));
    const clarity = gap / margin(before, after, EACH_ALPHA / 2 / judged.length);
    const matters = Math.abs(odds(observed) - odds(predicted)) >= Math.log(LEAST.odds);
    return clarity > 1 && matters ? { clarity, gap: { class: found.classes[k], predicted, observed } } : [];
  });
  return greatest(gaps, ({ clarity }) => clarity)?.gap ?? null;
}

function sampled(scored: Scored): Scored {
  const [rows, most] = [scored.truth.length, Math.floor(MOST_CELLS / scored.classes.length)];
  return rows <= most ? scored : scoredAt(scored, Int32Array.from(evenlySpread(rows, most)));
}

/** Whether new rows bear out the held-out ones. The two are independent samples, so their variances add. */
export function judgeHolding(
  promised: Scored,
  found: Scored,
  rule: Decision | null,
  poll: () => void,
): Holding {
  const [before, after] = [promised, found].map((scored) =>
    measureMean(scored, (row) => rowLogLoss(scored, row)),
  );
  const shares = weighCodes(promised.truth, promised.classes.length, promised.weights).map(
    (weight) => weight / promised.truth.length,
  );
  const guess = -sum(shares, (share) => share && share * Math.log(share));
  const logLoss = changeOf(before, after, after.value - before.value, LEAST.logLoss * guess);
  const samples = [sampled(promised), sampled(found)] as const;
  const auc = compareAucs(...samples, poll);
  const level = findLevelGap(...samples, poll);
  const recall = rule && found.classes.length === 2 ? compareRecalls(promised, found, rule) : null;
  const parts = { logLoss, auc, recall, level };
  if (auc?.isWorse) return { verdict: 'worse', ...parts };
  if (level && auc) return { verdict: 'level', ...parts };
  if (logLoss.isWorse || level) return { verdict: 'worse', ...parts };
  if (recall?.isWorse) return { verdict: 'recall', ...parts };
  // Rows can vouch for a model only if they could tell it from guessing, by either score.
  const canTell =
    logLoss.noise <= Math.max(guess - before.value, 0.1 * guess) ||
    (auc !== null && auc.noise <= auc.promised.value - 0.5);
  return { verdict: canTell && after.size >= FEWEST_UNITS ? 'held' : 'unclear', ...parts };
}
