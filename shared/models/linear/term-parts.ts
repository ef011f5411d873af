import { sum } from 'd3-array';
import { valuesOf } from '../../preprocess/coding';
import type { Encoding } from '../../preprocess/design/encoding';
import { productOf } from '../../preprocess/design/model-terms';
import type { Factor, Term } from '../../preprocess/design/term';
import { regressionFills, type Fills } from '../../preprocess/gaps/regression';
import type { Rows } from '../../preprocess/rows';
import { cellIndex, type DesignMatrix } from '../../wasm/matrix/design-matrix';

/** What one feature answers for of one term: `share` of the term's score at these standardised cells. */
export interface TermPart {
  column: number;
  source: number;
  share: number;
  cells: Float64Array;
}

function factorCells({ codings }: Encoding, factors: Factor[], rows: Rows, fills: Fills): Float64Array[] {
  return factors.map((factor) => productOf([factor], codings, rows, fills));
}

const isInteraction = ({ factors = [] }: Term): boolean => factors.length === 2;

function fillsFor(encoding: Encoding, rows: Rows, poll: () => void): Fills {
  return encoding.terms.some(isInteraction)
    ? regressionFills(encoding, rows, poll)
    : new Map<number, Float64Array>();
}

/**
 * Gives a function that splits a matrix's terms among the features. Numbers that share a term for their gaps each
 * answer for their own gap. Of an interaction ab, the Shapley value gives a's feature ½ (ab + a E[b] − E[a] b), less
 * its mean.
 */
export function termSplitter(
  encoding: Encoding,
  reference: Rows,
  poll: () => void,
): (rows: Rows, matrix: DesignMatrix) => Generator<TermPart> {
  const referenceFills = fillsFor(encoding, reference, poll);
  const means = encoding.terms.map((term) =>
    isInteraction(term)
      ? factorCells(encoding, term.factors ?? [], reference, referenceFills).map(
          (cells) => sum(cells) / cells.length,
        )
      : [],
  );
  return function* (rows, matrix) {
    const fills = fillsFor(encoding, rows, poll);
    for (const [column, term] of encoding.terms.entries()) {
      poll();
      const { source, gapsOf, factors = [], center, scale } = term;
      const cells = new Float64Array(matrix.rows);
      for (let row = 0; row < cells.length; row++)
        cells[row] = matrix.values[cellIndex(matrix.columns, row, column)];
      if (gapsOf) {
        for (const own of gapsOf) {
          const values = valuesOf(rows.columns[own]);
          const marks = cells.map((_, at) => (Number(Number.isNaN(values[rows.index[at]])) - center) / scale);
          yield { column, source: own, share: 1 / gapsOf.length, cells: marks };
        }
      } else if (isInteraction(term)) {
        const [[a, b], [meanA, meanB]] = [factorCells(encoding, factors, rows, fills), means[column]];
        for (const [side, sign] of [1, -1].entries()) {
          const own = cells.map((cell, at) => cell + (sign * (a[at] * meanB - meanA * b[at])) / scale);
          yield { column, source: factors[side].source, share: 0.5, cells: own };
        }
      } else {
        yield { column, source, share: 1, cells };
      }
    }
  };
}
