import type { NormalSettings } from './settings';

/** The inputs and priors in words; `scaledMeans` is the model's own prior on its means. */
export function describePriors({ inputs, priors }: NormalSettings, scaledMeans: string): string {
  const modelled =
    inputs === 'sum'
      ? 'The sum of the number features is modelled'
      : 'The number features are modelled jointly';
  if (priors === 'fixed') {
    return `${modelled}, with precision ~ Gamma(0.5, 0.5) and normal priors of variance 100 on the means, centred evenly from −1 to 1.`;
  }
  return `${modelled}. On d centred and whitened features, the covariance ~ inverse-Wishart(d + 2, I) and ${scaledMeans}.`;
}
