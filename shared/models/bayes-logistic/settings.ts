import { SAMPLER_SETTINGS, type SamplerSettings } from '../../mcmc/settings';
import type { SettingsSchema } from '../../core/work/settings';

export type Priors = { priorScale: number; interceptScale: number };
export type BayesLogisticSettings = SamplerSettings & Priors & { targetAcceptance: number };

export const SETTINGS: SettingsSchema<BayesLogisticSettings> = {
  priorScale: {
    type: 'number',
    label: 'Prior scale',
    help: 'The prior’s spread for a slope, in log-odds per standard deviation of its feature; smaller pulls harder towards zero.',
    default: 2.5,
    min: 0.001,
    max: 1000,
    slider: { min: 0.1, max: 25 },
  },
  interceptScale: {
    type: 'number',
    label: 'Intercepts’ prior scale',
    help: 'The prior’s spread for the log-odds of a row whose features are all at their means.',
    default: 5,
    min: 0.001,
    max: 1000,
    rare: true,
  },
  ...SAMPLER_SETTINGS,
  targetAcceptance: {
    type: 'number',
    label: 'Target acceptance',
    help: 'Nearer to 1 makes the sampler take smaller steps, which is slower and avoids divergences.',
    default: 0.8,
    min: 0.5,
    max: 0.999,
    rare: true,
  },
};
