import type { CutoffRule, Task } from '@shared/core/work/task';
import { place, show } from '../state/place.svelte';
import { amountsOf, ruleFrom, type Amounts } from './rule-amounts';
import { session } from '../state/session.svelte';
import { quote } from '@shared/core/format';
import type { NumberSetting } from '@shared/core/work/settings';

const PROBABILITY = { type: 'number', min: 0, max: 1, slider: { min: 0, max: 1, linearStep: 0.01 } } as const;

export const THRESHOLD_SETTING: NumberSetting = {
  ...PROBABILITY,
  label: 'Threshold',
  help: 'A row stays undecided unless its likeliest class is above this probability.',
  default: null,
  placeholder: 'off',
};

export function cutoffSetting(positive: string): NumberSetting {
  const help = `Predict ${quote(positive)} above this probability. A lower one finds more, and raises more false alarms.`;
  return { ...PROBABILITY, label: 'Cut-off', help, default: 0.5 };
}

export function recallSetting(positive: string): NumberSetting {
  const help = `The share of ${quote(positive)} that should be found.`;
  const slider = { min: 1, max: 100, linearStep: 1 };
  return { type: 'number', label: 'Find (%)', help, default: 80, min: 1, max: 100, slider };
}

type Way = 'cutoff' | CutoffRule['by'] | 'threshold';

const WHEN_SURE = { value: 'threshold', label: 'only when sure' } as const;
const FIRST_THRESHOLD = 0.7;

export function waysFor(positive: string | null): { value: Way; label: string }[] {
  if (positive === null) return [{ value: 'cutoff', label: 'for every row' }, WHEN_SURE];
  return [
    { value: 'cutoff', label: 'above a cut-off' },
    { value: 'values', label: 'where acting pays' },
    { value: 'budget', label: 'within a budget of rows' },
    { value: 'recall', label: 'so as to find a share of it' },
    { value: 'costs', label: 'by the costs of mistakes' },
    WHEN_SURE,
  ];
}

export function wayOf({ cutoffRule, threshold }: Task): Way {
  return cutoffRule?.by ?? (threshold === null ? 'cutoff' : 'threshold');
}

/** What the user has typed that a rule of this kind can use. A budget and values share their values. */
export function knownAmounts(by: CutoffRule['by']): Amounts {
  const { values, budget, [by]: own } = place.formerRules;
  const rules = [budget, values, own, session.work.task.cutoffRule];
  return rules.reduce<Amounts>((known, rule) => ({ ...known, ...amountsOf(rule ?? null) }), {});
}

/** A rule comes back with the numbers that it last had. One that still lacks some is not applied, and is returned. */
export function chooseWay(way: Way): CutoffRule['by'] | null {
  if (way === 'threshold') session.editTask({ cutoff: 0.5, cutoffRule: null, threshold: FIRST_THRESHOLD });
  else if (way === 'cutoff') session.editTask({ cutoffRule: null, threshold: null });
  else {
    const cutoffRule = ruleFrom(way, knownAmounts(way));
    if (!cutoffRule) return way;
    session.editTask({ cutoffRule, threshold: null });
  }
  return null;
}

export function showDecisions(): void {
  place.explainTab = 'Decisions';
  show('explain');
}
