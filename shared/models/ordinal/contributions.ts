import { sum } from 'd3-array';
import type { Encoding } from '../../preprocess/design/encoding';
import type { Rows } from '../../preprocess/rows';
import { logChance, type ScoreExplainer } from '../contributions';
import { linearContributions } from '../linear/contributions';
import { logProbability } from './likelihood';
import type { OrdinalModel } from './model';

/** A shorter chord would be lost in rounding. */
const LEAST_MOVE = 1e-7;

/** Exact on the one linear score, and carried to each class's log-probability along its chord. */
export function ordinalContributions(
  { classCount, outcomeClasses, point }: OrdinalModel,
  encoding: Encoding,
  reference: Rows,
  poll: () => void,
): ScoreExplainer {
  const [cuts, features] = [outcomeClasses.length - 1, encoding.codings.length];
  const edges = [-Infinity, ...point.subarray(0, cuts), Infinity];
  const logChanceAt = (outcome: number, score: number): number =>
    logProbability(edges[outcome + 1] - score, edges[outcome] - score);
  const line = { classCount: 1, outcomeClasses: [0], weights: Float64Array.of(0, ...point.subarray(cuts)) };
  const explainLine = linearContributions(line, encoding, reference, poll);
  return (rows) => {
    const {
      base: [start],
      values: parts,
    } = explainLine(rows);
    const base = new Array<number>(classCount).fill(logChance(0));
    outcomeClasses.forEach((own, outcome) => (base[own] = logChanceAt(outcome, start)));
    const values = new Float64Array(parts.length * outcomeClasses.length);
    for (let first = 0, to = 0; first < parts.length; first += features) {
      const own = parts.subarray(first, first + features);
      const move = Math.abs(sum(own)) < LEAST_MOVE ? LEAST_MOVE : sum(own);
      for (const [outcome, label] of outcomeClasses.entries()) {
        const slope = (logChanceAt(outcome, start + move) - base[label]) / move;
        for (const part of own) values[to++] = slope * part;
      }
    }
    return { base, classes: outcomeClasses, values };
  };
}
