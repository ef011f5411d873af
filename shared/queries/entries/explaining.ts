import { effects as findEffects } from '../../explain/effects';
import { importance as permutationImportance } from '../../explain/importance';
import { strongestInteraction } from '../../explain/interaction';
import { extraRowWork, isSampled } from '../../pipeline/pipeline';
import { shownFeatures, viewDrivers } from '../../present/explain/drivers';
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

/** `class` is which of more than two to follow. Without it, each feature has the one that it moves most. */
const explainedArgs = { model: text, class: text.optional() };

export const effects = pooledQuery({
  args: { ...explainedArgs, features: texts },
  depends: ['result'],
  async input({ dataset, fitted: { model, result }, ask }, { features, class: followed }) {
    const { fit, folds } = result;
    const found = await ask(importance, { model: model.id });
    return {
      explained: {
        dataset,
        fit,
        folds: !isSampled(fit) && extraRowWork(fit) <= MOST_WORK_FOR_BAND ? folds : [],
        class: followed,
      },
      features,
      drivers: found ? shownFeatures(found) : [],
    };
  },
  run: ({ explained, features, drivers }, host) => findEffects(explained, features, drivers, host.poll),
});

export const drivers = query({
  args: explainedArgs,
  depends: ['result'],
  async run({ work, table, ask }, args) {
    const found = await ask(importance, { model: args.model });
    const shown = found && (await ask(effects, { ...args, features: shownFeatures(found) }));
    return shown && viewDrivers(found, shown, work.task, table.prepared.lineage);
  },
});

export const effect = query({
  args: { ...explainedArgs, feature: text },
  depends: ['result'],
  async run({ work, ask }, { feature, ...args }) {
    const found = await ask(effects, { ...args, features: [feature] });
    return found && { figure: found.map((own) => effectFigure(own, work.task)).at(0) ?? null };
  },
});

export const interaction = pooledQuery({
  args: explainedArgs,
  depends: ['result'],
  async input({ dataset, fitted: { model, result }, work, ask }, { class: followed }) {
    const found = await ask(importance, { model: model.id });
    const features = found?.sets.filter(({ isDriver }) => isDriver).map((set) => set.features[0]) ?? [];
    const explained = { dataset: withOwnTerms(dataset, model), fit: result.fit, class: followed };
    return { explained, features, task: work.task };
  },
  run: ({ explained, features, task }, host) =>
    interactionFigure(strongestInteraction(explained, features, host.poll), features, task),
});
