import type { Ink, Series } from '@shared/present/figures/figure';
import type { Shape } from './shapes';

const MOST_KEYS = 20;

export type LegendEntry = Pick<Series, 'name' | 'ink' | 'kind' | 'dashed' | 'unlisted'>;

export interface LegendKey {
  name: string;
  /** Absent from the count of those that are left out. */
  ink?: Ink;
  /** In place of the ink's own marker. */
  shape?: Shape;
}

function keyOf({ name, kind, dashed, ink }: LegendEntry): LegendKey {
  if (dashed) return { name, ink, shape: 'dashed' };
  const isClass = typeof ink === 'object' && 'class' in ink;
  return kind === 'line' && !isClass ? { name, ink, shape: 'line' } : { name, ink };
}

/** What a legend shows, on screen, on paper or in a picture. One series needs none. */
export function legendKeys(entries: LegendEntry[]): LegendKey[] {
  const listed = entries.filter(({ unlisted }) => !unlisted);
  if (listed.length < 2) return [];
  const keys = listed.slice(0, MOST_KEYS).map(keyOf);
  return listed.length > MOST_KEYS ? [...keys, { name: `and ${listed.length - MOST_KEYS} more` }] : keys;
}
