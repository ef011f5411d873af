import { sum } from 'd3-array';
import { LRUCache } from 'lru-cache';
import { allPositions } from '../../numerics/arrays/positions';
import { isNumeric, type Column } from '../../table/table';
import { checkTerms } from '../../task/size';
import {
  createMatrix,
  releaseMatrix,
  writeColumn,
  writeScaledColumns,
  type DesignMatrix,
  type ScaledColumn,
} from '../../wasm/matrix/design-matrix';
import { isCoded, levelGroupsOf, valuesOf, type Coding, type CodingHints, type LevelCoding } from '../coding';
import { determinedNumbers } from '../gaps/determined';
import { learnGapTerms, writeGapTerm } from '../gaps/gap-terms';
import { learnRegression, regressionSeconds } from '../gaps/learn-regression';
import { regressionFills, writeFilled, type FillRegression, type Fills } from '../gaps/regression';
import type { Preprocessing, Preprocessor } from '../preprocessor';
import type { FeatureColumn, Rows } from '../rows';
import { storedEncoding } from '../stored';
import { redundantColumns } from './collinearity';
import { learnFill } from './fill';
import { mainTerms, productOf, withModelTerms } from './model-terms';
import { moments } from './moments';
import { learnTerms, levelTerms, type EncodedTerm, type Term } from './term';

export interface Encoding extends Preprocessing {
  /** In the order of the features, and then the indicators of gaps. */
  terms: EncodedTerm[];
  regression?: FillRegression;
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

function encode({ codings, terms }: Encoding, rows: Rows, fills: Fills, poll: () => void): Design {
  const { columns, index } = rows;
  const matrix = createMatrix(index.length, terms.length);
  const numbers: ScaledColumn[] = [];
  let cells: Float64Array | undefined;
  let writeIndicator: ReturnType<typeof indicatorWriter> | undefined;
  terms.forEach((term, column) => {
    const { source, center, scale } = term;
    const [coding, ownFills] = [codings[source], fills.get(source)];
    if (term.factors) {
      poll();
      writeColumn(
        matrix,
        column,
        productOf(term.factors, codings, rows, fills).map((value) => (value - center) / scale),
      );
      return;
    }
    if (coding.kind === 'number' && !term.gapsOf && !ownFills) {
      numbers.push({ column, source: valuesOf(columns[source]), fill: coding.fill ?? NaN, center, scale });
      return;
    }
    poll();
    cells ??= new Float64Array(index.length);
    if (coding.kind === 'levels') {
      if (terms[column - 1]?.source !== source)
        writeIndicator = indicatorWriter(coding, columns[source], index);
      writeIndicator?.(term, cells);
    } else if (term.gapsOf) {
      writeGapTerm(term, rows, cells);
    } else if (ownFills) {
      writeFilled(valuesOf(columns[source]), index, ownFills, cells);
      for (let at = 0; at < cells.length; at++) cells[at] = (cells[at] - center) / scale;
    }
    writeColumn(matrix, column, cells);
  });
  writeScaledColumns(matrix, numbers, index, poll);
  const kept = new Set(terms.filter(({ kind }) => kind === 'number').map(({ source }) => source));
  const numbersSetAside = codings
    .filter(({ kind }, source) => kind === 'number' && !kept.has(source))
    .map(({ feature }) => feature);
  return { matrix, terms, numbersSetAside };
}

function withoutTerms(codings: Coding[], terms: EncodedTerm[]): string[] {
  const used = new Set(
    terms.flatMap(
      ({ source, gapsOf, factors }) => gapsOf ?? factors?.map((factor) => factor.source) ?? source,
    ),
  );
  return codings
    .filter((coding, source) => !used.has(source) && !isCoded(coding))
    .map(({ feature }) => feature);
}

function setAside(encoding: Encoding, isRedundant: (term: EncodedTerm, column: number) => boolean): Encoding {
  const terms = encoding.terms.filter((term, column) => !isRedundant(term, column));
  const collinear = [...encoding.collinear, ...encoding.terms.filter(isRedundant).map(({ name }) => name)];
  return { ...encoding, terms, collinear, unused: withoutTerms(encoding.codings, terms) };
}

/** Puts regressions in the place of the medians, and adds the indicators of gaps. */
function withRegression(plain: Encoding, rows: Rows, poll: () => void): [Encoding, Fills] {
  const { codings } = plain;
  const regression = learnRegression(plain.terms, codings, rows, poll);
  const fills = regressionFills({ codings, regression }, rows, poll);
  const cells = new Float64Array(rows.index.length);
  const all = allPositions(cells.length);
  const rescaled = plain.terms.map((term) => {
    const ownFills = fills.get(term.source);
    if (!ownFills) return term;
    poll();
    writeFilled(valuesOf(rows.columns[term.source]), rows.index, ownFills, cells);
    const { center, scale } = moments(cells, NaN, all);
    return { ...term, center, scale };
  });
  const terms = [...rescaled, ...learnGapTerms(codings, rows, poll)];
  if (!regression) return [{ ...plain, terms }, fills];
  const determined = determinedNumbers(regression, codings, rows, poll);
  const isDetermined = ({ kind, source }: EncodedTerm): boolean =>
    kind === 'number' && determined.has(source);
  return [setAside({ ...plain, terms, regression }, isDetermined), fills];
}

/** Every model with a design matrix, at every move of its sliders, would otherwise learn the same regressions again. */
const LEARNED = new LRUCache<string, [Encoding, Fills]>({
  max: 24,
  maxSize: 2e6,
  sizeCalculation: ([, fills]) => 1 + sum(fills.values(), ({ length }) => length),
});

function withKeptRegression(
  plain: Encoding,
  rows: Rows,
  { key }: CodingHints,
  poll: () => void,
): [Encoding, Fills] {
  if (key === undefined) return withRegression(plain, rows, poll);
  const own = JSON.stringify([key, plain.codings.map((coding) => [coding.feature, isCoded(coding)])]);
  const learned = LEARNED.get(own) ?? withRegression(plain, rows, poll);
  LEARNED.set(own, learned);
  return learned;
}

/** A feature that has a coding in `coded` gets no terms. */
export function learnEncoding(
  rows: Rows<Column>,
  hints: CodingHints,
  poll: () => void,
  coded: (Coding | undefined)[] = [],
): { state: Encoding; input: Design } {
  const learned = rows.columns.map((column, source) => {
    poll();
    const coding = coded.at(source);
    return coding ? { coding, terms: [] } : learnTerms(column, rows.index, hints);
  });
  const codings = learned.map(({ coding }) => coding);
  const terms = learned.flatMap(({ terms }, source) => terms.map((term) => ({ ...term, source })));
  const constant = withoutTerms(codings, terms);
  const plain: Encoding = { codings, terms, constant, collinear: [], unused: constant };
  const regresses =
    hints.missing === 'fill' && codings.some((coding) => coding.kind === 'number' && coding.fill !== null);
  const [main, fills] = regresses
    ? withKeptRegression(plain, rows, hints, poll)
    : [plain, new Map<number, Float64Array>()];
  const { terms: all, empty } = withModelTerms(main, rows, hints, fills, poll);
  const whole = { ...main, terms: all, collinear: [...main.collinear, ...empty] };
  const input = encode(whole, rows, fills, poll);
  const redundant = redundantColumns(input.matrix, poll);
  if (redundant.size === 0) return { state: whole, input };

  releaseMatrix(input.matrix);
  const state = setAside(whole, (_, column) => redundant.has(column));
  return { state, input: encode(state, rows, fills, poll) };
}

/** Fills are slow to find, so a feature without gaps gets its own only when it may meet another table. */
function withFills(encoding: Encoding, rows: Rows<Column> & CodingHints, poll: () => void): Encoding {
  const { columns, index, missing, gappy } = rows;
  const buffer = new Float64Array(index.length);
  const codings = encoding.codings.map((coding, source) => {
    poll();
    const column = columns[source];
    if (coding.kind !== 'number' || coding.fill !== null || !isNumeric(column)) return coding;
    return { ...coding, ...learnFill(column, index, buffer) };
  });
  const hasGaps = columns.some((column) => isNumeric(column) && gappy.includes(column.name));
  const regression =
    missing === 'fill' && !hasGaps && learnRegression(mainTerms(encoding.terms), codings, rows, poll);
  return { ...encoding, codings, ...(regression && { regression }) };
}

/** Gaps are filled, a category becomes indicators against its baseline, and every term is standardised. */
export const designMatrix: Preprocessor<Design, Encoding> = {
  learn: learnEncoding,
  finish: withFills,
  apply: (encoding, rows, poll) => encode(encoding, rows, regressionFills(encoding, rows, poll), poll),
  release: ({ matrix }) => releaseMatrix(matrix),
  width: ({ terms }) => terms.length,
  seconds(size) {
    checkTerms(size);
    return SECONDS_PER_CELL * size.rows * size.terms + regressionSeconds(size);
  },
  bytes: ({ rows, terms }) => Float64Array.BYTES_PER_ELEMENT * rows * terms,
  stored: storedEncoding,
};

/** None, where a model takes no design matrix. */
export function termsOf(preprocessing: Preprocessing | Encoding): Term[] {
  if (!('terms' in preprocessing)) return [];
  return [...preprocessing.terms, ...preprocessing.codings.filter(isCoded).flatMap(levelTerms)];
}
