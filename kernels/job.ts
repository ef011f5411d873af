/** A matrix is a run of panels. A panel holds 16 rows, column after column, and so fills 8 registers a column. */
export const PANEL: usize = 16;
export const PANEL_BYTES: usize = PANEL * 8;
/** Rows that are scored together. A strip holds one value for each of them. */
export const BLOCK: usize = 32;
export const STRIP_BYTES: usize = BLOCK * 8;

/** One pass over the rows. shared/wasm/passes/pass.ts writes these fields, in this order. */
@unmanaged
export class Job {
  kernel: usize;
  rows: usize;
  columns: usize;
  outcomes: usize;
  vectors: usize;
  chunkRows: usize;
  sumsBytes: usize;
  scratchBytes: usize;
  // The rest are addresses.
  cells: usize;
  weights: usize;
  labels: usize;
  /** Each column's origin, then one over each column's unit. */
  frame: usize;
  /** What else the kernel takes. */
  given: usize;
  sums: usize;
  scratch: usize;
}

export function panelAt(job: Job, row: usize): usize {
  return job.cells + row * job.columns * 8;
}

/** The bytes of a strip that the panels of `count` rows take. */
export function usedBytes(count: usize): usize {
  return ((count + PANEL - 1) & ~(PANEL - 1)) * 8;
}

export function clearPadding(strip: usize, count: usize): void {
  for (let at = count * 8; at < usedBytes(count); at += 8) store<f64>(strip + at, 0);
}
