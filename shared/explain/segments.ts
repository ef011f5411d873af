import { greatest, sum } from 'd3-array';
import { bandsOf } from '../explore/bands';
import type { Decision } from '../metrics/decision';
import { evaluate, type Metrics } from '../metrics/metrics';
import { rankScores } from '../metrics/ranking';
import { chancesOf, scoredAt, type Scored } from '../metrics/scored';
import { evenlySpread, gather, positionsWhere } from '../numerics/arrays/positions';
import { weightedMean } from '../numerics/statistics/weighted';
import { isNumeric, type Column } from '../table/table';
import {
  estimateFalseAlarms,
  estimateRate,
  estimateRecall,
  type Estimate,
  type ShareEstimate,
} from './score-intervals';
import { judgedClasses, segmentAuc, shortfalls, type Shortfall } from './served-worse';

/** Predictions, with the row of their table that each is for. */
interface ScoredRows {
  scored: Scored;
  rows: Int32Array;
}

export interface Segment {
  level: string;
  rows: number;
  metrics: Metrics;
  /** Of the positive one of two classes. */
  positive: {
    rate: Estimate;
    predicted: number;
    /** Null where a class has too few rows. */
    auc: Estimate | null;
    recall: ShareEstimate | null;
    falseAlarms: ShareEstimate | null;
  } | null;
  servedWorse: Shortfall | null;
}

export interface WorstSegment {
  column: string;
  level: string;
  rows: number;
  shortfall: Shortfall;
}

const MOST_BANDS = 5;
const MOST_LEVELS = 20;
/** The search among many columns takes a sample, of so many rows times columns times classes. */
const MOST_SEARCHED = 1_000_000;
const FEWEST_SEARCHED_ROWS = 1000;

const bandsFor = (column: Column, rows: Int32Array): ReturnType<typeof bandsOf> =>
  bandsOf(column, rows, isNumeric(column) ? MOST_BANDS : MOST_LEVELS);

function divide({ scored, rows }: ScoredRows, column: Column): { names: string[]; parts: Scored[] } {
  const { names, bandOf } = bandsFor(column, rows);
  const parts = names.map((_, band) =>
    scoredAt(
      scored,
      positionsWhere(rows.length, (row) => bandOf[row] === band),
    ),
  );
  return { names, parts };
}

export function findSegments(all: ScoredRows, column: Column, rule: Decision, poll: () => void): Segment[] {
  const { names, parts } = divide(all, column);
  const worse = shortfalls(parts, judgedClasses(all.scored), parts.length);
  return parts.map((part, at) => {
    const k = part.positive;
    // A class that has one fold to itself within a segment was still seen in the others.
    const ranking = rankScores({ ...part, foldOf: undefined }, poll);
    return {
      level: names[at],
      rows: part.truth.length,
      metrics: evaluate(part, ranking, rule).metrics,
      positive:
        part.classes.length === 2
          ? {
              rate: estimateRate(part, k),
              predicted: weightedMean(chancesOf(part, k), part.weights),
              auc: segmentAuc(part, k),
              recall: estimateRecall(part, rule, k),
              falseAlarms: estimateFalseAlarms(part, rule),
            }
          : null,
      servedWorse: worse[at],
    };
  });
}

/** The segment that is most clearly served worse, allowing for all the segments of all the columns. */
export function findWorstSegment(all: ScoredRows, columns: Column[], poll: () => void): WorstSegment | null {
  const judged = judgedClasses(all.scored);
  const most = Math.max(FEWEST_SEARCHED_ROWS, Math.floor(MOST_SEARCHED / (columns.length * judged.length)));
  const kept = Int32Array.from(evenlySpread(all.rows.length, most));
  const sample = { scored: scoredAt(all.scored, kept), rows: gather(all.rows, kept) };
  const searched = sum(columns, (column) => bandsFor(column, sample.rows).names.length);
  const search = (among: ScoredRows, some: Column[]): WorstSegment | null => {
    const found = some.flatMap((column) => {
      poll();
      const { names, parts } = divide(among, column);
      return shortfalls(parts, judged, searched).flatMap((shortfall, at) =>
        shortfall ? [{ column: column.name, level: names[at], rows: parts[at].truth.length, shortfall }] : [],
      );
    });
    return greatest(found, ({ shortfall }) => shortfall.clarity) ?? null;
  };
  const worst = search(sample, columns);
  if (!worst || kept.length === all.rows.length) return worst;
  return search(
    all,
    columns.filter(({ name }) => name === worst.column),
  );
}
