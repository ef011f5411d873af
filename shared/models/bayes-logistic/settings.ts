import type { SettingsSchema } from '../../core/work/settings';
import { SAMPLER_SETTINGS, type SamplerSettings } from '../../mcmc/settings';

export type Priors = { priorScale: number; interceptScale: number; levelPrior: 'log-odds' | 'standardized' };
export type BayesLogisticSettings = SamplerSettings &
  Priors & { groupScale: number; targetAcceptance: number };

/** The posterior has one mode, so a second chain would add only its warm-up. */
export const FOLD_RUN: SamplerSettings = { chains: 1, warmup: 150, draws: 400 };

export const SETTINGS: SettingsSchema<BayesLogisticSettings> = {
  priorScale: {
    type: 'number',
    label: 'Prior scale',
    help: 'The prior’s spread in log-odds, for a level or for one standard deviation of a number; smaller pulls harder towards zero.',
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
  levelPrior: {
    type: 'choice',
    label: 'Levels’ prior',
    help: 'What the prior scale measures for a level, or a number with two values; per standard deviation, it barely holds a rare level.',
    default: 'log-odds',
    options: [
      { value: 'log-odds', label: 'On its log-odds' },
      { value: 'standardized', label: 'Per standard deviation' },
    ],
    rare: true,
  },
  groupScale: {
    type: 'number',
    label: 'Groups’ prior scale',
    help: 'With a group column, how far the prior expects the groups’ log-odds to spread; 0 treats the rows as independent.',
    default: 1,
    min: 0,
    max: 100,
    rare: true,
  },
  ...SAMPLER_SETTINGS,
  // Chains start from the Laplace approximation, and so have little to learn.
  warmup: { ...SAMPLER_SETTINGS.warmup, default: 300 },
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
