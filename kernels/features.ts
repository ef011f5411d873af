import { exponentiate } from './exponential';
import { clearPadding, Job, PANEL_BYTES, panelAt, usedBytes } from './job';
import { combineColumns } from './products';

/**
 * Writes the rows' scores as the panels of another matrix, with a column for each vector. If `triangular`, a vector
 * reads only the columns up to its own place. Otherwise no score may be above 0, and e to its power is written.
 */
export function writeFeatures(job: Job, first: usize, count: usize, triangular: bool, into: usize): void {
  const bytes = job.vectors * PANEL_BYTES;
  for (let at: usize = 0; at < usedBytes(count); at += PANEL_BYTES, into += bytes) {
    const panel = panelAt(job, first + at / 8);
    for (let vector: usize = 0; vector < job.vectors; vector++) {
      const weights = job.weights + vector * (job.columns + 1) * 8;
      const columns = triangular ? vector + 1 : job.columns;
      combineColumns(panel, columns, load<f64>(weights), weights + 8, into + vector * PANEL_BYTES);
    }
    if (!triangular) exponentiate(into, bytes);
    if (at + PANEL_BYTES <= count * 8) continue;
    for (let column = into; column < into + bytes; column += PANEL_BYTES)
      clearPadding(column, count - at / 8);
  }
}
