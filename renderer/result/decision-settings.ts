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
