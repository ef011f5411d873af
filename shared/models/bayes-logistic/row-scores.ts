import { decay } from '../../numerics/scalars/decay';
import { readRow } from '../../wasm/matrix/design-matrix';
import { weightCount, type LabelledRows } from '../../wasm/passes/linear-scores';

/** Scores one row at a time under many draws of the weights, so that draws by rows are never held. */
export class RowScores {
  readonly draws: number;
  /** The row that was scored last. */
  readonly terms: Float64Array;
  private readonly scores: Float64Array;

  /** `weights` come draw after draw. */
  constructor(
    private readonly rows: LabelledRows,
    private readonly weights: Float64Array,
    /** Each row's group, and for each draw the groups' intercepts. */
    private readonly grouped?: { groups: Int32Array; intercepts: ArrayLike<number>[] },
  ) {
    this.draws = weights.length / weightCount(rows);
    this.terms = new Float64Array(rows.matrix.columns);
    this.scores = new Float64Array(this.draws * rows.outcomes);
  }

  /** Draws by outcomes; the caller may write over them, and the next call does. */
  of(row: number): Float64Array {
    const { draws, terms, weights, scores, grouped } = this;
    const { matrix, outcomes, vectors } = this.rows;
    readRow(matrix, row, terms);
    if (vectors < outcomes) scores.fill(0);
    for (let draw = 0, at = 0; draw < draws; draw++) {
      for (let vector = 0; vector < vectors; vector++) {
        let score = weights[at++];
        if (grouped) score += grouped.intercepts[draw][grouped.groups[row] * vectors + vector];
        for (let j = 0; j < terms.length; j++) score += weights[at++] * terms[j];
        scores[draw * outcomes + vector] = score;
      }
    }
    return scores;
  }

  /** Writes the row's log-likelihood under each draw. */
  logLikelihoods(row: number, into: Float64Array): void {
    const { outcomes, labels } = this.rows;
    const scores = this.of(row);
    for (let draw = 0; draw < this.draws; draw++) {
      const start = draw * outcomes;
      let top = start;
      for (let at = start + 1; at < start + outcomes; at++) if (scores[at] > scores[top]) top = at;
      let rest = 0;
      for (let at = start; at < start + outcomes; at++)
        if (at !== top) rest += decay(scores[top] - scores[at]);
      into[draw] = scores[start + labels[row]] - scores[top] - Math.log1p(rest);
    }
  }
}
