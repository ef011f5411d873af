import { mean } from 'd3-array';
import { quote } from '../core/format';
import { Problem } from '../core/problem';
import { evenlySpread } from '../numerics/arrays/positions';
import type { Column } from '../table/table';
import {
  createMatrix,
  filled,
  releaseMatrix,
  writeColumn,
  writeScaledColumns,
  type DesignMatrix,
  type ScaledColumn,
} from '../wasm/matrix/design-matrix';
import {
  learnCoding,
  levelGroupsOf,
  numberSource,
  withFill,
  type Coding,
  type CodingHints,
  type NumberCoding,
} from './coding';
import { redundantColumns } from './collinearity';
import type { Term } from './term';

export interface EncodedTerm extends Term {
  /** Indexes the codings, and so the features. */
  source: number;
  /** For an indicator, the group that it marks. */
  group: number | null;
  /** The least and the greatest value of the training rows. */
  range: [number, number];
}

/** All that is learned from the training rows before a model sees them. */
export interface Encoding {
  codings: Coding[];
  terms: EncodedTerm[];
  constant: string[];
  collinear: string[];
}

export interface Design {
  matrix: DesignMatrix;
  /** 1 for each row with a level that training never saw. */
  unseen: Uint8Array;
}

/** Beyond this the squares in a standard deviation overflow. */
const LARGEST_VALUE = 1e150;

const SAMPLED_ROWS = 64;
const STRETCH_ROWS = 4096;

const square = (value: number): number => value * value;

/** Adds to `sums` those of value - guess and of its square, and widens the least and the greatest after them. */
function addStretch(
  guess: number,
  values: Float64Array,
  fill: number,
  rows: Int32Array,
  sums: Float64Array,
): void {
  // The signs tell V8 that these are numbers. Otherwise it boxes every cell that `fill` might stand for.
  const origin = +guess;
  const filler = +fill;
  let sum = 0;
  let squares = 0;
  let low = sums[2];
  let high = sums[3];
  let at = 0;
  for (; at + 3 < rows.length; at += 4) {
    const a = filled(values[rows[at]], filler);
    const b = filled(values[rows[at + 1]], filler);
    const c = filled(values[rows[at + 2]], filler);
    const d = filled(values[rows[at + 3]], filler);
    sum += a - origin + (b - origin) + (c - origin + (d - origin));
    squares += square(a - origin) + square(b - origin) + (square(c - origin) + square(d - origin));
    if (a < low || b < low || c < low || d < low) low = Math.min(a, b, c, d);
    if (a > high || b > high || c > high || d > high) high = Math.max(a, b, c, d);
  }
  for (; at < rows.length; at++) {
    const value = filled(values[rows[at]], filler);
    sum += value - origin;
    squares += square(value - origin);
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  sums.set([sums[0] + sum, sums[1] + squares, low, high]);
}

/** One pass. Its sums are about the mean of a few rows, so that the squares lose nothing to a large mean. */
function moments(values: Float64Array, fill: number, rows: Int32Array) {
  const guess = mean(evenlySpread(rows.length, SAMPLED_ROWS), (at) => values[rows[at]]) ?? fill;
  const sums = Float64Array.of(0, 0, Infinity, -Infinity);
  for (let first = 0; first < rows.length; first += STRETCH_ROWS)
    addStretch(guess, values, fill, rows.subarray(first, first + STRETCH_ROWS), sums);
  const [sum, squares, low, high] = sums;
  const drift = sum / rows.length;
  return { center: guess + drift, scale: Math.sqrt(squares / rows.length - drift * drift), low, high };
}

function numberTerm(coding: NumberCoding, column: Column, source: number, rows: Int32Array): EncodedTerm[] {
  const { feature } = coding;
  const { source: values, fill } = numberSource(coding, column);
  const { center, scale, low, high } = moments(values, fill, rows);
  if (Math.max(-low, high) > LARGEST_VALUE) {
    const message = `${quote(feature)} holds ${high > -low ? high : low}, which is too large to compute with. If it stands for a missing value, empty that cell.`;
    throw new Problem('value-too-large', message);
  }
  if (low === high || !(scale > 0)) return [];
  return [{ name: feature, feature, kind: 'number', center, scale, source, group: null, range: [low, high] }];
}

function indicatorTerms(
  feature: string,
  source: number,
  groups: string[],
  values: Uint8Array,
): EncodedTerm[] {
  const counts = new Int32Array(groups.length);
  for (let at = 0; at < values.length; at++) counts[values[at]]++;
  return groups.slice(1).map((level, index) => {
    const share = counts[index + 1] / values.length;
    const name = `${feature}: ${level} vs ${groups[0]}`;
    const scale = Math.sqrt(share * (1 - share));
    return {
      name,
      feature,
      kind: 'indicator',
      center: share,
      scale,
      source,
      group: index + 1,
      range: [0, 1],
    };
  });
}

/** The standardised design matrix of any rows. `features` are in the order of the encoding's codings. */
export function encode(
  { codings, terms }: Encoding,
  features: Column[],
  rows: Int32Array,
  poll: () => void,
): Design {
  const matrix = createMatrix(rows.length, terms.length);
  const unseen = new Uint8Array(rows.length);
  const numbers: ScaledColumn[] = [];
  let standardised: Float64Array | undefined;
  let next = 0;
  codings.forEach((coding, source) => {
    if (coding.kind === 'number') {
      const cells = numberSource(coding, features[source]);
      if (terms[next]?.source !== source) return;
      const { center, scale } = terms[next];
      numbers.push({ column: next++, ...cells, center, scale });
      return;
    }
    const groups = levelGroupsOf(coding, features[source], rows, unseen);
    standardised ??= new Float64Array(rows.length);
    for (; terms[next]?.source === source; next++) {
      poll();
      const { center, scale, group } = terms[next];
      const [marked, unmarked] = [(1 - center) / scale, -center / scale];
      for (let at = 0; at < rows.length; at++) standardised[at] = groups[at] === group ? marked : unmarked;
      writeColumn(matrix, next, standardised);
    }
  });
  writeScaledColumns(matrix, numbers, rows, poll);
  return { matrix, unseen };
}

/** The encoding, ready for a table with gaps where this one has none. `rows` are its training rows. */
export function withFills(
  encoding: Encoding,
  features: Column[],
  rows: Int32Array,
  poll: () => void,
): Encoding {
  const buffer = new Float64Array(rows.length);
  const codings = encoding.codings.map((coding, source) => {
    poll();
    return withFill(coding, features[source], rows, buffer);
  });
  return { ...encoding, codings };
}

/** Looks at no row but `rows`. */
export function learnEncoding(
  features: Column[],
  rows: Int32Array,
  hints: CodingHints,
  poll: () => void,
): { encoding: Encoding; matrix: DesignMatrix } {
  const encoding: Encoding = { codings: [], terms: [], constant: [], collinear: [] };
  features.forEach((column, source) => {
    poll();
    const coding = learnCoding(column, rows, hints);
    const terms =
      coding.kind === 'number'
        ? numberTerm(coding, column, source, rows)
        : indicatorTerms(column.name, source, coding.groups, levelGroupsOf(coding, column, rows));
    encoding.codings.push(coding);
    encoding.terms.push(...terms);
    if (terms.length === 0) encoding.constant.push(column.name);
  });

  const { matrix } = encode(encoding, features, rows, poll);
  const redundant = redundantColumns(matrix, poll);
  if (redundant.size === 0) return { encoding, matrix };
  releaseMatrix(matrix);
  encoding.collinear = encoding.terms.filter((_, index) => redundant.has(index)).map((term) => term.name);
  encoding.terms = encoding.terms.filter((_, index) => !redundant.has(index));
  return { encoding, matrix: encode(encoding, features, rows, poll).matrix };
}
