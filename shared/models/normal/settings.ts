import { formatCount } from '../../core/format';
import { LIMITS } from '../../core/limits';
import { Problem, type Remedy } from '../../core/problem';
import type { SamplerSettings } from '../../mcmc/settings';
import type { ChoiceSetting, NumberSetting } from '../../core/work/settings';

export type NormalSettings = SamplerSettings & {
  inputs: 'all' | 'sum';
  priors: 'scaled' | 'fixed';
  priorWidth: number;
};

export const INPUTS: ChoiceSetting = {
  type: 'choice',
  label: 'Inputs',
  help: 'Model the number features jointly, or only their plain sum, which makes sense where they share a unit.',
  default: 'all',
  options: [
    { value: 'all', label: 'All number features' },
    { value: 'sum', label: 'Their sum' },
  ],
};

export const PRIORS: ChoiceSetting = {
  type: 'choice',
  label: 'Priors',
  help: "Scaled priors are weak on the data's own scale; fixed ones are those published for the sum of the Iris measurements.",
  default: 'scaled',
  options: [
    { value: 'scaled', label: 'Scaled to the data' },
    { value: 'fixed', label: 'Fixed, as published' },
  ],
};

export const PRIOR_WIDTH: NumberSetting = {
  type: 'number',
  label: 'Prior width',
  help: 'How far apart the scaled priors expect the means to lie, in standard deviations of the data.',
  default: 2.5,
  min: 0.01,
  max: 100,
  rare: true,
};

export const USE_SUM: Remedy = { label: 'Model the sum', settings: { inputs: 'sum' } };
export const USE_ALL: Remedy = {
  label: 'Model the features jointly',
  settings: { inputs: 'all', priors: 'scaled' },
};
export const USE_SCALED: Remedy = { label: 'Use scaled priors', settings: { priors: 'scaled' } };

/** How many values a row has for the model. Refuses what it cannot take. */
export function checkedSize(numberFeatures: number, { inputs, priors }: NormalSettings): number {
  if (numberFeatures === 0) {
    const message =
      'This model needs a number feature that varies over the training rows, and there is none. Tick one, or use logistic regression, which takes categories too.';
    throw new Problem('no-number-features', message);
  }
  if (inputs === 'sum') return 1;
  if (priors === 'fixed') {
    const message =
      'The fixed priors are for one score. Use scaled priors, or set the inputs to the sum of the features.';
    throw new Problem('fixed-priors-need-sum', message, USE_SCALED);
  }
  if (numberFeatures > LIMITS.covarianceFeatures) {
    const message = `This model takes at most ${LIMITS.covarianceFeatures} number features jointly, and there are ${formatCount(numberFeatures)}. Choose fewer, or model their sum if they share a unit.`;
    throw new Problem('too-many-features', message, USE_SUM);
  }
  return numberFeatures;
}
