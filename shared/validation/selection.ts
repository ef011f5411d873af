import { formatCount, plural, quoteList } from '../core/format';
import type { Warning } from '../core/problem';
import { findModel } from '../models/registry';
import type { Pipeline } from '../pipeline/pipeline';
import { termsOf } from '../preprocess/design/encoding';

const MOST_NAMED = 12;

export interface SelectedFeature {
  feature: string;
  /** By the final fit. */
  kept: boolean;
  /** How many of the folds' fits kept it. */
  folds: number;
}

/** What a model that drops features made of each. */
export interface Selection {
  features: SelectedFeature[];
  folds: number;
}

/** The features that any kept term reads; null where the model drops none. */
function keptFeatures({ kind, parameters, preprocessing }: Pipeline): Set<string> | null {
  const kept = findModel(kind).keptTerms?.(parameters);
  if (!kept) return null;
  const terms = termsOf(preprocessing).filter((_, at) => kept[at]);
  return new Set(
    terms.flatMap(
      ({ feature, factors, gapsOf }) =>
        gapsOf?.map((source) => preprocessing.codings[source].feature) ??
        factors?.map((factor) => factor.feature) ??
        feature,
    ),
  );
}

export function selectionOf({ fit, folds }: { fit: Pipeline; folds: Pipeline[] }): Selection | undefined {
  const final = keptFeatures(fit);
  if (!final) return undefined;
  const others = folds.map(keptFeatures);
  const features = fit.preprocessing.codings.map(({ feature }) => ({
    feature,
    kept: final.has(feature),
    folds: others.filter((kept) => kept?.has(feature)).length,
  }));
  return { features, folds: folds.length };
}

export function selectionNote(fit: Pipeline): Warning[] {
  const features = selectionOf({ fit, folds: [] })?.features;
  if (!features) return [];
  const kept = features.filter((one) => one.kept).map(({ feature }) => feature);
  const count = `${formatCount(kept.length)} of ${plural(features.length, 'feature')}`;
  const message =
    kept.length === features.length
      ? 'The penalty kept every feature. A larger one would drop the weakest.'
      : `The penalty kept ${count}${kept.length > 0 ? `: ${quoteList(kept, MOST_NAMED)}` : ''}.`;
  return [{ code: 'features-dropped', message, note: true }];
}
