import { formatList } from '../../core/format';
import { valuesOf, type Coding } from '../coding';
import { indicatorMoments, type EncodedTerm } from '../design/term';
import type { Rows } from '../rows';
import { gapsOf } from './regressors';

/** With fewer gaps than this, or fewer values, a term would only learn those rows' classes by heart. */
export const LEAST_GAPS = 5;

function haveSameGaps({ columns, index }: Rows, a: number, b: number): boolean {
  const [first, second] = [valuesOf(columns[a]), valuesOf(columns[b])];
  return index.every((row) => Number.isNaN(first[row]) === Number.isNaN(second[row]));
}

/** An indicator of each number's gaps. Numbers that are always missing together share one. */
export function learnGapTerms(codings: Coding[], rows: Rows, poll: () => void): EncodedTerm[] {
  const total = rows.index.length;
  const sets: { gaps: number; sources: number[] }[] = [];
  codings.forEach((coding, source) => {
    poll();
    const gaps = gapsOf(coding);
    if (Math.min(gaps, total - gaps) < LEAST_GAPS) return;
    const same = sets.find((set) => set.gaps === gaps && haveSameGaps(rows, set.sources[0], source));
    if (same) same.sources.push(source);
    else sets.push({ gaps, sources: [source] });
  });
  return sets.map(({ gaps, sources }) => {
    const features = sources.map((source) => codings[source].feature);
    return {
      name: `${formatList(features, 2)}: missing`,
      feature: features[0],
      kind: 'indicator',
      ...indicatorMoments(gaps / total),
      source: sources[0],
      group: null,
      gapsOf: sources,
    };
  });
}

/** Writes the standardised term. A new row that lacks only some of its numbers gets that share of it. */
export function writeGapTerm(
  { gapsOf: sources = [], center, scale }: EncodedTerm,
  { columns, index }: Rows,
  into: Float64Array,
): void {
  into.fill(-center / scale);
  const step = 1 / sources.length / scale;
  for (const source of sources) {
    const values = valuesOf(columns[source]);
    for (let at = 0; at < index.length; at++) if (Number.isNaN(values[index[at]])) into[at] += step;
  }
}
