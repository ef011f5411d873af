import { effects as findEffects } from '../../explain/effects';
import { importance as permutationImportance } from '../../explain/importance';
import { strongestInteraction } from '../../explain/interaction';
import { extraRowWork, isSampled } from '../../pipeline/pipeline';
import { drivingFeatures, viewDrivers } from '../../present/explain/drivers';
import { effectFigure, interactionFigure } from '../../present/explain/effect-figures';
import { withOwnTerms } from '../../task/own-terms';
import { scoringFits } from '../../validation/result';
import { pooledQuery, query } from '../query';
import { text, texts } from '../schemas/common';

export const importance = pooledQuery({
  args: { model: text },
  depends: ['result'],
  input: ({ dataset, fitted }) => ({
    dataset: withOwnTerms(dataset, fitted.model),
    fits: scoringFits(fitted.result),
  }),
  run: ({ dataset, fits }, host) => permutationImportance(dataset, fits, host.poll),
});

/** In nanoseconds a row. The folds of a slower model would take too long to copy and to predict with. */
const MOST_WORK_FOR_BAND = 1_000;

export const effects = pooledQuery({
  args: { model: text, features: texts },
  depends: ['result'],
  async input({ dataset, fitted: { model, result }, ask }, { features }) {
    const { fit, folds } = result;
    const found = await ask(importance, { model: model.id });
    return {
      explained: {
        dataset,
        fit,
        folds: !isSampled(fit) && extraRowWork(fit) <= MOST_WORK_FOR_BAND ? folds : [],
      },
      features,
      drivers: found ? drivingFeatures(found) : [],
    };
  },
  run: ({ explained, features, drivers }, host) => findEffects(explained, features, drivers, host.poll),
});

export const drivers = query({
  args: { model: text },
  depends: ['result'],
  async run({ work, ask }, { model }) {
    const found = await ask(importance, { model });
    const shown = found && (await ask(effects, { model, features: drivingFeatures(found) }));
    return shown && viewDrivers(found, shown, work.task);
  },
});

export const effect = query({
  args: { model: text, feature: text },
  depends: ['result'],
  async run({ work, ask }, { model, feature }) {
    const found = await ask(effects, { model, features: [feature] });
    return found && { figure: found.map((own) => effectFigure(own, work.task)).at(0) ?? null };
  },
});

export const interaction = pooledQuery({
  args: { model: text },
  depends: ['result'],
  async input({ dataset, fitted: { model, result }, work, ask }) {
    const found = await ask(importance, { model: model.id });
    const features = found?.sets.filter(({ isDriver }) => isDriver).map((set) => set.features[0]) ?? [];
    return { explained: { dataset, fit: result.fit }, features, task: work.task };
  },
  run: ({ explained, features, task }, host) =>
    interactionFigure(strongestInteraction(explained, features, host.poll), task),
});
