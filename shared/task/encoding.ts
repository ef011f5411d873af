import { quote } from '../format';
import type { Term } from '../models/model';
import { redundantColumns } from '../numerics/collinearity';
import { createMatrix, type DesignMatrix, writeColumn } from '../numerics/design-matrix';
import { Problem } from '../problem';
import type { Column } from '../table/table';
import { applyCoding, type Coding, learnCoding } from './coding';
import type { Task } from './task';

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

function numberTerm(feature: string, source: number, values: Float64Array): EncodedTerm[] {
  let [sum, low, high] = [0, Infinity, -Infinity];
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    sum += value;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  if (Math.max(-low, high) > LARGEST_VALUE) {
    const message = `${quote(feature)} holds ${high > -low ? high : low}, which is too large to compute with. If it stands for a missing value, empty that cell.`;
    throw new Problem('value-too-large', message);
  }
  const center = sum / values.length;
  let squares = 0;
  for (let at = 0; at < values.length; at++) squares += (values[at] - center) ** 2;
  const scale = Math.sqrt(squares / values.length);
  if (low === high || scale === 0) return [];
  return [{ name: feature, feature, kind: 'number', center, scale, source, group: null, range: [low, high] }];
}

function indicatorTerms(
  feature: string,
  source: number,
  groups: string[],
  values: Float64Array,
): EncodedTerm[] {
  const counts = new Int32Array(groups.length);
  for (const group of values) counts[group]++;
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
  const [coded, standardised] = [new Float64Array(rows.length), new Float64Array(rows.length)];
  let next = 0;
  codings.forEach((coding, source) => {
    applyCoding(coding, features[source], rows, coded, unseen);
    for (; terms[next]?.source === source; next++) {
      poll();
      const { center, scale, group } = terms[next];
      for (let at = 0; at < rows.length; at++) {
        const value = group === null ? coded[at] : Number(coded[at] === group);
        standardised[at] = (value - center) / scale;
      }
      writeColumn(matrix, next, standardised);
    }
  });
  return { matrix, unseen };
}

/** Looks at no row but `rows`. */
export function learnEncoding(
  features: Column[],
  rows: Int32Array,
  baselines: Task['baselines'],
  poll: () => void,
): { encoding: Encoding; matrix: DesignMatrix } {
  const encoding: Encoding = { codings: [], terms: [], constant: [], collinear: [] };
  const coded = new Float64Array(rows.length);
  features.forEach((column, source) => {
    poll();
    const coding = learnCoding(column, rows, baselines.find(({ feature }) => feature === column.name)?.level);
    applyCoding(coding, column, rows, coded);
    const terms =
      coding.kind === 'number'
        ? numberTerm(column.name, source, coded)
        : indicatorTerms(column.name, source, coding.groups, coded);
    encoding.codings.push(coding);
    encoding.terms.push(...terms);
    if (terms.length === 0) encoding.constant.push(column.name);
  });

  const { matrix } = encode(encoding, features, rows, poll);
  const redundant = redundantColumns(matrix, poll);
  if (redundant.size === 0) return { encoding, matrix };
  encoding.collinear = encoding.terms.filter((_, index) => redundant.has(index)).map((term) => term.name);
  encoding.terms = encoding.terms.filter((_, index) => !redundant.has(index));
  return { encoding, matrix: encode(encoding, features, rows, poll).matrix };
}
