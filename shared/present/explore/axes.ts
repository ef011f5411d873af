import { quoteList, sentences } from '../../core/format';
import type { PairFeature } from '../../explore/types';

/** Says which axes of a pair plot are not plain ones. */
export function describeAxes(features: PairFeature[]): string {
  const skewed = features.filter(({ knee }) => knee !== undefined).map(({ name }) => name);
  return sentences(
    features.some(({ codes }) => codes) && 'Rows with the same code, such as 0 or 1, are spread around it.',
    skewed.length > 0 && `The axis is logarithmic, except near 0, for ${quoteList(skewed)}.`,
  );
}
