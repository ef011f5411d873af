import type { Remedy } from '../../core/problem';
import { L2_SETTING, type PenaltySettings } from '../linear/penalized';
import type { SettingsSchema } from '../../core/work/settings';

export type AscentSettings = PenaltySettings & { stepSize: number; iterations: number };

export const MOST_ITERATIONS = 5_000_000;
export const SLIDER_ITERATIONS = 100_000;

export const STANDARDISE: Remedy = { label: 'Standardise the features', settings: { standardize: true } };

export const ASCENT_SETTINGS: SettingsSchema<AscentSettings> = {
  stepSize: {
    type: 'number',
    label: 'Step size',
    help: 'How far each iteration moves along the gradient: too small crawls, and too large overshoots.',
    default: 0.1,
    min: 0,
    aboveMin: true,
    max: 1000,
    slider: { min: 1e-4, max: 100 },
    overlay: true,
  },
  iterations: {
    type: 'number',
    label: 'Iterations',
    help: 'How many times the weights are updated, each time from all the training rows.',
    default: 1000,
    min: 1,
    max: MOST_ITERATIONS,
    whole: true,
    slider: { min: 1, max: SLIDER_ITERATIONS },
  },
  standardize: {
    type: 'toggle',
    label: 'Standardise',
    help: 'Centres and scales each feature first, so that one step size suits them all.',
    default: true,
    rare: true,
  },
  l2: { ...L2_SETTING, default: 0, rare: true },
};
