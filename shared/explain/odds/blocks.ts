import { group, range } from 'd3-array';
import type { EncodedTerm } from '../../preprocess/design/term';

/** The columns of a design matrix that are tested together: a feature's, an interaction's, or an indicator of gaps. */
export interface Block {
  name: string;
  /** Two for an interaction, and none for an indicator of gaps. */
  features: string[];
  columns: number[];
}

function featuresOf({ feature, factors, gapsOf }: EncodedTerm): string[] {
  return gapsOf ? [] : (factors?.map((factor) => factor.feature) ?? [feature]);
}

export function blocksOf(terms: EncodedTerm[]): Block[] {
  const keyOf = (column: number): string | number =>
    terms[column].gapsOf ? column : JSON.stringify(featuresOf(terms[column]));
  return Array.from(group(range(terms.length), keyOf).values(), (columns) => {
    const features = featuresOf(terms[columns[0]]);
    return { name: features.join(' × ') || terms[columns[0]].name, features, columns };
  });
}

/** The interactions that a feature takes part in. */
export function interactionsOf({ features }: Block, blocks: Block[]): Block[] {
  return features.length === 1
    ? blocks.filter((other) => other.features.length > 1 && other.features.includes(features[0]))
    : [];
}
