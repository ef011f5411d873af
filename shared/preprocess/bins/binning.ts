import { LIMITS } from '../../core/limits';
import { isNumeric, type Column } from '../../table/table';
import { filled } from '../../wasm/matrix/design-matrix';
import { learnLevels, levelGroupsOf, valuesOf, type Coding } from '../coding';
import type { Preprocessing, Preprocessor } from '../preprocessor';
import type { FeatureColumn, Rows } from '../rows';
import { storedBinning } from '../stored';
import { edgesBelow, learnEdges } from './edges';

export interface Binning extends Preprocessing {
  /** The features that vary. `source` indexes the codings, and a category has no edges. */
  columns: { source: number; edges: Float64Array | null }[];
}

/** Rows with each cell replaced by its bin. Bin 0 holds a number's gaps, and the levels that training never saw. */
export interface Binned {
  rows: number;
  columns: { bins: number; ordered: boolean }[];
  /** Row after row, so that one fetch serves all the columns that a node tries. In shared memory. */
  codes: Uint16Array;
}

export const GAP_BIN = 0;

/** The edges come from a sample of about so many rows, or cells. */
const SAMPLE_ROWS = 50_000;
const SAMPLE_CELLS = 10_000_000;
/** So many rows of codes stay in the cache while their columns are written. */
const TILE_CELLS = 65_536;
const SECONDS_PER_CELL = 3e-8;

function learnFeature(
  column: Column,
  { columns, index }: Rows,
): { coding: Coding; edges: Float64Array | null; varies: boolean } {
  if (!isNumeric(column)) {
    const coding = learnLevels(column, index, LIMITS.binnedLevels);
    // Only a pooled group, which is never the first, has a claim to a new level.
    return {
      coding: { ...coding, unseenGroup: coding.unseenGroup || -1 },
      edges: null,
      varies: coding.groups.length > 1,
    };
  }
  const most = Math.min(SAMPLE_ROWS, Math.ceil(SAMPLE_CELLS / columns.length));
  const { edges, range, gaps } = learnEdges(column, index, most);
  const ticked = edges.length === 0 && gaps > 0 && gaps < index.length;
  return {
    coding: { kind: 'number', feature: column.name, range, fill: null, ...(ticked && { ticked }) },
    edges,
    varies: ticked || edges.length > 0,
  };
}

/** Gives the bin of the row at each position of `index`. */
function binReader(
  coding: Coding,
  edges: Float64Array | null,
  column: FeatureColumn,
  index: Int32Array,
): (at: number) => number {
  if (coding.kind === 'levels') {
    const groups = Int16Array.from(levelGroupsOf(coding, column, index));
    return (at) => groups[at] + 1;
  }
  const [values, fill] = [valuesOf(column), coding.fill ?? NaN];
  return (at) => {
    const value = filled(values[index[at]], fill);
    return Number.isNaN(value) || !edges ? GAP_BIN : 1 + edgesBelow(edges, value);
  };
}

function bin({ codings, columns }: Binning, { columns: cells, index }: Rows, poll: () => void): Binned {
  const [rows, width] = [index.length, columns.length];
  const codes = new Uint16Array(new SharedArrayBuffer(rows * width * Uint16Array.BYTES_PER_ELEMENT));
  const readers = columns.map(({ source, edges }) => {
    poll();
    return binReader(codings[source], edges, cells[source], index);
  });
  const tile = Math.ceil(TILE_CELLS / Math.max(1, width));
  for (let first = 0; first < rows; first += tile) {
    poll();
    const end = Math.min(rows, first + tile);
    readers.forEach((read, column) => {
      for (let at = first; at < end; at++) codes[at * width + column] = read(at);
    });
  }
  const shapes = columns.map(({ source, edges }) => {
    const coding = codings[source];
    const bins = coding.kind === 'levels' ? coding.groups.length + 1 : (edges?.length ?? 0) + 2;
    return { bins, ordered: coding.kind === 'number' };
  });
  return { rows, columns: shapes, codes };
}

/** For trees: gaps and categories stay as they are, and nothing is set aside for being collinear. */
export const binnedColumns: Preprocessor<Binned, Binning> = {
  learn(rows, _, poll) {
    const learned = rows.columns.map((column) => {
      poll();
      return learnFeature(column, rows);
    });
    const constant = learned.filter(({ varies }) => !varies).map(({ coding }) => coding.feature);
    const state = {
      codings: learned.map(({ coding }) => coding),
      columns: learned.flatMap(({ edges, varies }, source) => (varies ? { source, edges } : [])),
      constant,
      collinear: [],
      unused: constant,
    };
    return { state, input: bin(state, rows, poll) };
  },
  apply: bin,
  width: ({ columns }) => columns.length,
  seconds: ({ rows, features }) => SECONDS_PER_CELL * rows * features,
  bytes: ({ rows, features }) => Uint16Array.BYTES_PER_ELEMENT * rows * features,
  stored: storedBinning,
};
