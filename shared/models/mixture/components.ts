import { formatCount, formatFixed, formatPercent, plural } from '../../core/format';
import { LIMITS } from '../../core/limits';
import { Problem, type Warning } from '../../core/problem';
import type { NumberSetting } from '../../core/work/settings';
import type { Criteria } from '../../mcmc/types';
import type { NormalSettings } from '../normal/settings';
import type { Modes } from './search';

export type MixtureSettings = NormalSettings & { components: number | null };

/** A mode within this much log posterior of the best is at least a twentieth as high. */
const NEARLY_AS_GOOD = 3;
const OFTEN_EMPTY = 0.05;

export const COMPONENTS: NumberSetting = {
  type: 'number',
  label: 'Components',
  help: 'How many hidden groups the rows fall into; as many as there are classes unless you say.',
  default: null,
  min: 1,
  max: LIMITS.classes,
  whole: true,
};

function tryComponents(components: number): { label: string; settings: { components: number } } {
  return { label: `Try ${plural(components, 'component')}`, settings: { components } };
}

export function checkedComponents(rows: number, classes: number, { components }: MixtureSettings): number {
  const wanted = components ?? classes;
  if (wanted <= rows) return wanted;
  const message = `${plural(wanted, 'component')} need at least as many training rows, and there are ${formatCount(rows)}.`;
  throw new Problem('too-many-components', message, tryComponents(Math.max(1, Math.min(classes, rows >> 1))));
}

export function rivalCounts(components: number, rows: number): Criteria['rivals'] {
  return [components - 1, components + 1]
    .filter((count) => count >= COMPONENTS.min && count <= Math.min(COMPONENTS.max, rows))
    .map((value) => ({ setting: 'components', value }));
}

export function rivalModeNotes({ rivals }: Modes): Warning[] {
  const rival = rivals.at(0);
  if (!rival || rival.gap > NEARLY_AS_GOOD) return [];
  const message = `Another grouping fits nearly as well (its log posterior is ${formatFixed(rival.gap, 1)} lower), and puts ${formatPercent(rival.moved)} of the rows in other components. The results blend the two as far as the chains moved between them.`;
  return [{ code: 'rival-mode', message, note: true }];
}

/** `share` is that of the draws in which some component had no row. */
export function emptyWarnings(share: number, components: number): Warning[] {
  if (share < OFTEN_EMPTY) return [];
  const message = `A component held no row in ${formatPercent(share)} of the draws, and its mean then came from the prior alone. The data may need fewer than ${plural(components, 'component')}.`;
  return [{ code: 'empty-component', message, remedy: tryComponents(components - 1) }];
}
