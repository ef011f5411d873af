import { compare, type ScoredModel } from '../compare/compare';
import type { Rank } from '../compare/types';
import { quote, quoteList } from '../core/format';
import { Problem } from '../core/problem';
import type { Task } from '../core/work/task';
import type { RankBy } from '../core/work/work';
import { evaluate, type Metrics } from '../metrics/metrics';
import { rankScores } from '../metrics/ranking';
import { scoredAt, type Scored } from '../metrics/scored';
import { findSharedRows, type TableRows } from '../monitor/shared-rows';
import { gather, positionsWhere } from '../numerics/arrays/positions';
import { predictTable, type Predictor } from '../predict/predict';

import type { Table } from '../table/table';
import type { Bound } from './bind';
import { underOldNames } from './done-work';

/** The model that predicted until the table was replaced. */
export interface FormerModel extends Pick<Bound, 'columnNames' | 'classNames'> {
  /** The id of the model, which its refitted successor has too. */
  model: string;
  /** The name of the old table's file. */
  file: string;
  predictor: Predictor;
  /** The name of the file that it was recalibrated on, if any. */
  recalibratedOn?: string;
  /** The old table before any step, with the rows that it learned from, and the task that it learned. */
  learned: TableRows;
  task: Task;
}

export interface FormerOrder {
  former: FormerModel;
  /** The new table before any step, and its row for each that `refitted` scored. */
  table: Table;
  rows: Int32Array;
  refitted: ScoredModel;
  by: RankBy;
  seed: number;
}

type Side = Pick<Rank, 'standing'> & { metrics: Metrics };

/** Both models on the same rows: those that the refitted one held out, but for the `sharedRows`. */
export interface FormerScores {
  sharedRows: number;
  /** Null where too few rows are left. */
  scores: { rows: number; old: Side; refitted: Side } | null;
}

const FEWEST_ROWS = 20;

function checkInputs({ predictor, columnNames }: FormerModel, table: Table): void {
  const lacking = predictor.inputs.map(({ name }) => name).filter((name) => !columnNames.has(name));
  if (lacking.length > 0)
    throw new Problem('missing-column', `It needs ${quoteList(lacking)}, which ${quote(table.name)} lacks.`);
}

/** Throws a `Problem` that says why the old model cannot be scored. */
export function scoreFormer(
  { former, table, rows, refitted, by, seed }: FormerOrder,
  poll: () => void,
): FormerScores {
  const { predictor, learned, task, columnNames, classNames } = former;
  const { classes } = refitted.scored;
  const width = classes.length;
  if (
    predictor.fit.classes.length !== width ||
    predictor.fit.classes.some((name, k) => classNames.get(name) !== classes[k])
  )
    throw new Problem('other-classes', 'It tells other classes apart.');
  checkInputs(former, table);
  const asBefore = underOldNames(table, columnNames);
  const { probabilities } = predictTable(predictor, asBefore, poll);
  const shared = findSharedRows(learned, { table: asBefore, rows }, { steps: predictor.steps, task }, poll);
  const places = positionsWhere(rows.length, (at) => !shared.has(at));
  const sharedRows = shared.size;
  const own = scoredAt(refitted.scored, places);
  if (places.length < FEWEST_ROWS || new Set(own.truth).size < 2) return { sharedRows, scores: null };

  const kept = gather(rows, places);
  const old: Scored = {
    ...own,
    probabilities: own.probabilities.map(
      (_, at) => probabilities[kept[Math.floor(at / width)] * width + (at % width)],
    ),
  };
  const models: ScoredModel[] = [
    { ...refitted, scored: old, ranking: rankScores(old, poll), rule: predictor.rule },
    { ...refitted, scored: own, ranking: rankScores(own, poll) },
  ];
  const { ranks } = compare(models, { by, basis: 'held-out', seed }, poll);
  const [first, second] = models.map(({ scored, ranking, rule }, index) => ({
    metrics: evaluate(scored, ranking, rule).metrics,
    standing: ranks.find((rank) => rank.index === index)?.standing ?? null,
  }));
  return { sharedRows, scores: { rows: places.length, old: first, refitted: second } };
}
