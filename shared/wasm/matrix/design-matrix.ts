import { claim, claimedBytes, createMemory, forgetClaims, type KernelMemory } from '../memory/kernel-memory';

/**
 * Rows by terms, with no intercept column. Only code in wasm/ knows how `values` is laid out: in panels of
 * 16 rows, each column after column, with zeros past the last row.
 */
export interface DesignMatrix {
  readonly rows: number;
  readonly columns: number;
  readonly values: Float64Array;
  /** What a large matrix lives in. A small one is copied to its thread's memory when a pass needs it. */
  readonly memory: KernelMemory | null;
}

export const PANEL_ROWS = 16;
const TILE_ROWS = 4096;
/** A memory reserves gigabytes of addresses, so small matrices, which come by the thousand, get none. */
export const SMALL_CELLS = 2 ** 19;
/** Past this a small matrix takes spare memory, where there is some, which saves a copy and leaves no garbage. */
const MIDDLING_CELLS = 2 ** 17;
/** Past this the stage is cleared, and a matrix that is still in use is copied again. */
const STAGE_BYTES = 2 ** 24;

/** Where a thread's passes over one matrix run. They take turns with one stretch of scratch. */
export interface Site {
  memory: KernelMemory;
  cells: number;
  scratch: { at: number; bytes: number };
  /** The pass whose inputs the scratch holds. */
  tenant: object | null;
  /** Whether other threads may be asked to help: only the thread that made a matrix does so. */
  leads: boolean;
}

const sites = new WeakMap<DesignMatrix, Site>();
/** This thread's copies of small matrices. */
let stage: { memory: KernelMemory; sites: WeakMap<DesignMatrix, Site> } | null = null;
let spare: KernelMemory | null = null;

function createSite(memory: KernelMemory, cells: number, leads: boolean): Site {
  return { memory, cells, scratch: { at: 0, bytes: 0 }, tenant: null, leads };
}

function paddedCells(rows: number, columns: number): number {
  return Math.ceil(rows / PANEL_ROWS) * PANEL_ROWS * columns;
}

/** Every column must be written before the matrix is read. */
export function createMatrix(rows: number, columns: number): DesignMatrix {
  const length = paddedCells(rows, columns);
  if (length <= (spare ? MIDDLING_CELLS : SMALL_CELLS))
    return { rows, columns, values: new Float64Array(length), memory: null };
  return matrixIn(takeMemory(), rows, columns);
}

function takeMemory(): KernelMemory {
  const memory = spare ? forgetClaims(spare) : createMemory();
  spare = null;
  return memory;
}

function keepSpare(memory: KernelMemory): void {
  if (!spare || spare.buffer.byteLength < memory.buffer.byteLength) spare = memory;
}

/** Lends a memory to work that needs no matrix. */
export function withMemory<T>(work: (memory: KernelMemory) => T): T {
  const memory = takeMemory();
  try {
    return work(memory);
  } finally {
    keepSpare(memory);
  }
}

function matrixIn(memory: KernelMemory, rows: number, columns: number): DesignMatrix {
  const length = paddedCells(rows, columns);
  const cells = claim(memory, 8 * length);
  const values = new Float64Array(memory.buffer, cells, length).fill(0, length - PANEL_ROWS * columns);
  const matrix = { rows, columns, values, memory };
  sites.set(matrix, createSite(memory, cells, true));
  return matrix;
}

/** Hands the memory of a matrix that no thread will read again to the next, and not to a late collector. */
export function releaseMatrix(matrix: DesignMatrix): void {
  const site = sites.get(matrix);
  if (!site?.leads) return;
  sites.delete(matrix);
  // What is staged by now is mostly samples of this matrix.
  stage &&= emptyStage();
  keepSpare(site.memory);
}

/** Lets go of what this thread keeps for its next matrix. */
export function dropSpareMemory(): void {
  spare = stage = null;
}

function emptyStage(): NonNullable<typeof stage> {
  return { memory: stage ? forgetClaims(stage.memory) : createMemory(), sites: new WeakMap() };
}

function stagedSite(matrix: DesignMatrix): Site {
  const known = stage?.sites.get(matrix);
  if (known) return known;
  if (!stage || claimedBytes(stage.memory) > STAGE_BYTES) stage = emptyStage();
  const site = createSite(stage.memory, claim(stage.memory, matrix.values.byteLength), false);
  new Float64Array(site.memory.buffer, site.cells).set(matrix.values);
  stage.sites.set(matrix, site);
  return site;
}

export function siteOf(matrix: DesignMatrix): Site {
  if (!matrix.memory) return stagedSite(matrix);
  const site = sites.get(matrix) ?? createSite(matrix.memory, matrix.values.byteOffset, false);
  sites.set(matrix, site);
  return site;
}

/** Where a cell is in `values`. The next column's is `PANEL_ROWS` further on. */
export function cellIndex(columns: number, row: number, column: number): number {
  return (row & -PANEL_ROWS) * columns + column * PANEL_ROWS + (row & (PANEL_ROWS - 1));
}

export function writeColumn(matrix: DesignMatrix, column: number, source: ArrayLike<number>): void {
  const { rows, columns, values } = matrix;
  stage?.sites.delete(matrix);
  for (let row = 0; row < rows; row++) values[cellIndex(columns, row, column)] = source[row];
}

export function selectRows(
  { columns, values }: DesignMatrix,
  rows: Int32Array,
  poll: () => void,
): DesignMatrix {
  const selected = createMatrix(rows.length, columns);
  for (let at = 0; at < rows.length; at++) {
    if (at % TILE_ROWS === 0) poll();
    const from = cellIndex(columns, rows[at], 0);
    const to = cellIndex(columns, at, 0);
    for (let cell = 0; cell < columns * PANEL_ROWS; cell += PANEL_ROWS)
      selected.values[to + cell] = values[from + cell];
  }
  return selected;
}

/**
 * Up to `count` rows with their labels, in whole panels that are spread evenly through the matrix. The sample
 * shares a large matrix's memory, and so its helpers: it must not be released, and ends with that matrix.
 */
export function sampleOfPanels(
  { rows, columns, values, memory }: DesignMatrix,
  labels: Int32Array,
  count: number,
): { matrix: DesignMatrix; labels: Int32Array } {
  const panels = Math.floor(count / PANEL_ROWS);
  const matrix = memory
    ? matrixIn(memory, panels * PANEL_ROWS, columns)
    : createMatrix(panels * PANEL_ROWS, columns);
  const sampled = new Int32Array(matrix.rows);
  for (let panel = 0; panel < panels; panel++) {
    const first = PANEL_ROWS * Math.floor(((panel + 0.5) * Math.floor(rows / PANEL_ROWS)) / panels);
    const cells = values.subarray(first * columns, (first + PANEL_ROWS) * columns);
    matrix.values.set(cells, panel * cells.length);
    sampled.set(labels.subarray(first, first + PANEL_ROWS), panel * PANEL_ROWS);
  }
  return { matrix, labels: sampled };
}

/** A column of numbers, and how its cells become (value - center) / scale. */
export interface ScaledColumn {
  column: number;
  source: Float64Array;
  /** For a cell that is NaN. */
  fill: number;
  center: number;
  scale: number;
}

export function filled(value: number, fill: number): number {
  return Number.isNaN(value) ? fill : value;
}

function writeTile(matrix: DesignMatrix, scaled: ScaledColumn, picks: Int32Array, first: number): void {
  const { rows, columns, values } = matrix;
  const { column, source } = scaled;
  // The signs tell V8 that these are numbers. Otherwise it boxes every cell that `fill` might stand for.
  const fill = +scaled.fill;
  const center = +scaled.center;
  const factor = 1 / scaled.scale;
  const end = Math.min(rows, first + TILE_ROWS);
  let row = first;
  // Four cells a turn share the loop's own checks, which halves its time.
  for (; row + 3 < end; row += 4) {
    const at = cellIndex(columns, row, column);
    const a = source[picks[row]];
    const b = source[picks[row + 1]];
    const c = source[picks[row + 2]];
    const d = source[picks[row + 3]];
    values[at] = (filled(a, fill) - center) * factor;
    values[at + 1] = (filled(b, fill) - center) * factor;
    values[at + 2] = (filled(c, fill) - center) * factor;
    values[at + 3] = (filled(d, fill) - center) * factor;
  }
  for (; row < end; row++)
    values[cellIndex(columns, row, column)] = (filled(source[picks[row]], fill) - center) * factor;
}

/** Fills columns from the places `picks` of their sources, a tile of rows at a time, which stays in the cache. */
export function writeScaledColumns(
  matrix: DesignMatrix,
  columns: ScaledColumn[],
  picks: Int32Array,
  poll: () => void,
): void {
  stage?.sites.delete(matrix);
  for (let first = 0; first < matrix.rows; first += TILE_ROWS) {
    poll();
    for (const column of columns) writeTile(matrix, column, picks, first);
  }
}

export function readRow(matrix: DesignMatrix, row: number, into: Float64Array): void {
  const { columns, values } = matrix;
  const start = cellIndex(columns, row, 0);
  for (let column = 0; column < columns; column++) into[column] = values[start + column * PANEL_ROWS];
}
