import { bisectLeft } from 'd3-array';
import { LIMITS } from '../../core/limits';
import { allPositions } from '../../numerics/arrays/positions';
import { countCodes } from '../../table/classes';
import { isNumeric, type LabelColumn, type NumericColumn } from '../../table/table';
import { filled } from '../../wasm/matrix/design-matrix';
import { learnLevels, levelGroupsOf, valuesOf, type Coding } from '../coding';
import type { Outcomes, Preprocessing, Preprocessor } from '../preprocessor';
import type { FeatureColumn, Rows } from '../rows';
import { storedBinning } from '../stored';
import { EdgeSearch, learnEdges } from './edges';
import { encodeByTarget } from './target-encoding';

export interface Binning extends Preprocessing {
  /** Of the features that vary. */
  columns: BinnedColumn[];
}

export interface BinnedColumn {
  /** Indexes the codings. */
  source: number;
  /** Null where each level has a bin. */
  edges: Float64Array | null;
  /** Of a category that is encoded by the target: the number for each group, from the -1 of an unseen level on. */
  means?: Float64Array;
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
const SAMPLE_ROWS = 20_000;
const SAMPLE_CELLS = 10_000_000;
/** So many rows of codes stay in the cache while their columns are written. */
const TILE_CELLS = 65_536;
const SECONDS_PER_CELL = 3e-8;

/** A feature's coding, and its columns: none where it does not vary. */
interface Learned {
  coding: Coding;
  columns: (Omit<BinnedColumn, 'source'> & { crossFitted?: Float64Array })[];
}

function learnCategory(column: LabelColumn, index: Int32Array, outcomes: Outcomes): Learned {
  const coding = { ...learnLevels(column, index, Infinity), unseenGroup: -1 };
  const levels = coding.groups.length;
  if (levels <= LIMITS.binnedLevels) return { coding, columns: levels > 1 ? [{ edges: null }] : [] };
  const levelOf = levelGroupsOf(coding, column, index);
  const all = allPositions(index.length);
  return {
    coding: {
      ...coding,
      shares: Float64Array.from(countCodes(levelOf, levels), (count) => count / index.length),
    },
    columns: encodeByTarget(levelOf, levels, outcomes).map((encoding) => ({
      ...encoding,
      edges: learnEdges(encoding.crossFitted, all, SAMPLE_ROWS).edges,
    })),
  };
}

function learnNumber({ name, values }: NumericColumn, { columns, index }: Rows): Learned {
  const most = Math.min(SAMPLE_ROWS, Math.ceil(SAMPLE_CELLS / columns.length));
  const { edges, range, gaps } = learnEdges(values, index, most);
  const ticked = edges.length === 0 && gaps > 0 && gaps < index.length;
  return {
    coding: { kind: 'number', feature: name, range, fill: null, gaps, ...(ticked && { ticked }) },
    columns: ticked || edges.length > 0 ? [{ edges }] : [],
  };
}

/** The bin of a category's group, or of the -1 of a level that training never saw. */
export function binOfGroup({ edges, means }: BinnedColumn, group: number): number {
  return edges && means ? 1 + bisectLeft(edges, means[group + 1]) : group + 1;
}

/** Writes the bins of the rows from position `first` to `end` of the index, from `to` on and `step` apart. */
type BinWriter = (first: number, end: number, codes: Uint16Array, to: number, step: number) => void;

function numberWriter(values: Float64Array, index: Int32Array, edges: Float64Array, fill: number): BinWriter {
  const search = new EdgeSearch(edges, index.length);
  return (first, end, codes, to, step) => {
    for (let at = first; at < end; at++, to += step) {
      const value = filled(values[index[at]], fill);
      codes[to] = Number.isNaN(value) ? GAP_BIN : 1 + search.edgesBelow(value);
    }
  };
}

function binWriter(
  coding: Coding,
  binned: BinnedColumn,
  column: FeatureColumn,
  index: Int32Array,
  crossFitted?: Float64Array,
): BinWriter {
  const edges = binned.edges ?? new Float64Array(0);
  if (crossFitted) return numberWriter(crossFitted, allPositions(index.length), edges, NaN);
  if (coding.kind === 'number') return numberWriter(valuesOf(column), index, edges, coding.fill ?? NaN);
  const bins = new Uint16Array(
    levelGroupsOf(coding, column, index).map((group) => binOfGroup(binned, group)),
  );
  return (first, end, codes, to, step) => {
    for (let at = first; at < end; at++, to += step) codes[to] = bins[at];
  };
}

function bin(
  { codings, columns }: Binning,
  { columns: cells, index }: Rows,
  poll: () => void,
  crossFitted: (Float64Array | undefined)[] = [],
): Binned {
  const [rows, width] = [index.length, columns.length];
  const codes = new Uint16Array(new SharedArrayBuffer(rows * width * Uint16Array.BYTES_PER_ELEMENT));
  const writers = columns.map((column, at) => {
    poll();
    return binWriter(codings[column.source], column, cells[column.source], index, crossFitted[at]);
  });
  const tile = Math.ceil(TILE_CELLS / Math.max(1, width));
  for (let first = 0; first < rows; first += tile) {
    poll();
    const end = Math.min(rows, first + tile);
    writers.forEach((write, column) => write(first, end, codes, first * width + column, width));
  }
  const shapes = columns.map(({ source, edges }) => {
    const coding = codings[source];
    return coding.kind === 'levels' && !edges
      ? { bins: coding.groups.length + 1, ordered: false }
      : { bins: (edges?.length ?? 0) + 2, ordered: true };
  });
  return { rows, columns: shapes, codes };
}

/** For trees: gaps and categories stay as they are, and nothing is set aside for being collinear. */
export const binnedColumns: Preprocessor<Binned, Binning> = {
  learn(rows, outcomes, poll) {
    const learned = rows.columns.map((column) => {
      poll();
      return isNumeric(column) ? learnNumber(column, rows) : learnCategory(column, rows.index, outcomes);
    });
    const constant = learned
      .filter(({ columns }) => columns.length === 0)
      .map(({ coding }) => coding.feature);
    const state = {
      codings: learned.map(({ coding }) => coding),
      columns: learned.flatMap(({ columns }, source) =>
        columns.map(({ edges, means }) => ({ source, edges, ...(means && { means }) })),
      ),
      constant,
      collinear: [],
      unused: constant,
    };
    const crossFitted = learned.flatMap(({ columns }) => columns.map((column) => column.crossFitted));
    return { state, input: bin(state, rows, poll, crossFitted) };
  },
  apply: bin,
  width: ({ columns }) => columns.length,
  seconds: ({ rows, features }) => SECONDS_PER_CELL * rows * features,
  bytes: ({ rows, features }) => Uint16Array.BYTES_PER_ELEMENT * rows * features,
  stored: storedBinning,
};
