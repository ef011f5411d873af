import { isNumeric, type Column } from '../../table/table';
import {
  createMatrix,
  releaseMatrix,
  writeColumn,
  writeScaledColumns,
  type DesignMatrix,
  type ScaledColumn,
} from '../../wasm/matrix/design-matrix';
import { levelGroupsOf, valuesOf, type Coding, type CodingHints, type LevelCoding } from '../coding';
import type { Preprocessing, Preprocessor } from '../preprocessor';
import type { FeatureColumn, Rows } from '../rows';
import { storedEncoding } from '../stored';
import { redundantColumns } from './collinearity';
import { learnFill } from './fill';
import { learnTerms, type EncodedTerm, type Term } from './term';

export interface Encoding extends Preprocessing {
  terms: EncodedTerm[];
}

export interface Design {
  /** Standardised, complete, and without constant or (given more rows than terms) collinear columns. */
  matrix: DesignMatrix;
  terms: Term[];
  /** The number features that have no term, being constant or collinear. */
  numbersSetAside: string[];
}

/** Standardising and scoring one cell of the matrix. */
const SECONDS_PER_CELL = 1.5e-8;

/** Gives a function that writes the standardised indicator of any of the category's groups. */
function indicatorWriter(
  coding: LevelCoding,
  column: FeatureColumn,
  rows: Int32Array,
): (term: EncodedTerm, into: Float64Array) => void {
  if (column.kind === 'shares') {
    return ({ group, center, scale }, into) => {
      const shares = column.parts.find((part) => part.group === group)?.shares;
      for (let at = 0; at < rows.length; at++) into[at] = ((shares ? shares[rows[at]] : 0) - center) / scale;
    };
  }
  const groups = levelGroupsOf(coding, column, rows);
  return ({ group, center, scale }, into) => {
    const [marked, unmarked] = [(1 - center) / scale, -center / scale];
    for (let at = 0; at < rows.length; at++) into[at] = groups[at] === group ? marked : unmarked;
  };
}

function encode({ codings, terms, unused }: Encoding, { columns, index }: Rows, poll: () => void): Design {
  const matrix = createMatrix(index.length, terms.length);
  const numbers: ScaledColumn[] = [];
  let standardised: Float64Array | undefined;
  let next = 0;
  codings.forEach((coding, source) => {
    if (terms[next]?.source !== source) return;
    if (coding.kind === 'number') {
      const { center, scale } = terms[next];
      numbers.push({
        column: next++,
        source: valuesOf(columns[source]),
        fill: coding.fill ?? NaN,
        center,
        scale,
      });
      return;
    }
    const write = indicatorWriter(coding, columns[source], index);
    standardised ??= new Float64Array(index.length);
    for (; terms[next]?.source === source; next++) {
      poll();
      write(terms[next], standardised);
      writeColumn(matrix, next, standardised);
    }
  });
  writeScaledColumns(matrix, numbers, index, poll);
  const setAside = new Set(unused);
  const numbersSetAside = codings
    .filter(({ kind, feature }) => kind === 'number' && setAside.has(feature))
    .map(({ feature }) => feature);
  return { matrix, terms, numbersSetAside };
}

function withoutTerms(codings: Coding[], terms: Term[]): string[] {
  const used = new Set(terms.map(({ feature }) => feature));
  return codings.map(({ feature }) => feature).filter((feature) => !used.has(feature));
}

function learn(rows: Rows<Column>, hints: CodingHints, poll: () => void): { state: Encoding; input: Design } {
  const learned = rows.columns.map((column) => {
    poll();
    return learnTerms(column, rows.index, hints);
  });
  const codings = learned.map(({ coding }) => coding);
  const all = learned.flatMap(({ terms }, source) => terms.map((term) => ({ ...term, source })));
  const constant = withoutTerms(codings, all);
  const whole: Encoding = { codings, terms: all, constant, collinear: [], unused: constant };
  const input = encode(whole, rows, poll);
  const redundant = redundantColumns(input.matrix, poll);
  if (redundant.size === 0) return { state: whole, input };

  releaseMatrix(input.matrix);
  const terms = all.filter((_, column) => !redundant.has(column));
  const collinear = all.filter((_, column) => redundant.has(column)).map(({ name }) => name);
  const state = { ...whole, terms, collinear, unused: withoutTerms(codings, terms) };
  return { state, input: encode(state, rows, poll) };
}

/** A median is slow to find, so a feature without gaps gets its fill only when it may meet another table. */
function withFills(encoding: Encoding, { columns, index }: Rows<Column>, poll: () => void): Encoding {
  const buffer = new Float64Array(index.length);
  const codings = encoding.codings.map((coding, source) => {
    poll();
    const column = columns[source];
    if (coding.kind !== 'number' || coding.fill !== null || !isNumeric(column)) return coding;
    return { ...coding, ...learnFill(column, index, buffer) };
  });
  return { ...encoding, codings };
}

/** Gaps are filled, a category becomes indicators against its baseline, and every term is standardised. */
export const designMatrix: Preprocessor<Design, Encoding> = {
  learn,
  finish: withFills,
  apply: encode,
  release: ({ matrix }) => releaseMatrix(matrix),
  width: ({ terms }) => terms.length,
  seconds: ({ rows, terms }) => SECONDS_PER_CELL * rows * terms,
  stored: storedEncoding,
};

/** None, where a model takes no design matrix. */
export function termsOf(preprocessing: Preprocessing | Encoding): Term[] {
  return 'terms' in preprocessing ? preprocessing.terms : [];
}
