import { z } from 'zod';
import { describeAgainst } from '../../compare/against';
import { compare } from '../../compare/compare';
import { hardRows as findHardRows } from '../../compare/hard-rows';
import { missedClass as findMissedClass } from '../../compare/missed-class';
import { scoredModelOf, scoredModelsOf, viewComparison } from '../../present/comparison';
import { askAboutLeakage } from '../../present/flattery';
import { listHardRows } from '../../present/hard-rows';
import { withinBudget } from '../../validation/budget';
import { needsCutoffFolds } from '../../validation/cutoff-folds';
import { pooledQuery, query, type Fitted } from '../query';
import { index, text, texts } from '../schemas/common';
import { importance } from './explaining';

const among = (results: Fitted[], models: string[]): Fitted[] =>
  models.flatMap((id) => results.filter(({ model }) => model.id === id));

/** A new cut-off does not cancel it, so that the ranking follows the slider. */
export const ranks = pooledQuery({
  args: { models: texts },
  depends: ['results', 'ranking'],
  input({ results, work }, { models }) {
    const fitted = among(results, models);
    if (fitted.length === 0) return null;
    const options = {
      by: work.rankBy,
      basis: fitted[0].result.basis,
      seed: work.task.seed,
      aim: work.task.cutoffRule,
    };
    return { models: scoredModelsOf(fitted), options };
  },
  run: ({ models, options }, host) => compare(models, options, host.poll),
});

/** Of the models that have a result, but for those in `without`. */
export const comparison = query({
  args: { without: texts.optional() },
  depends: ['results', 'ranking'],
  async run({ results, work, keys, ask }, { without = [] }) {
    const models = results.map(({ model }) => model.id).filter((id) => !without.includes(id));
    const ranked = await ask(ranks, { models });
    const view = ranked && viewComparison(ranked, among(results, models), work.task.cutoffRule);
    return view && { view, cutoffRule: work.task.cutoffRule, rankingKey: keys.ranking };
  },
});

/** Whether what was changed in a duplicate helped. */
export const againstOriginal = query({
  args: { model: text },
  depends: ['result', 'results', 'ranking'],
  async run({ fitted: { model, key }, results, ask }) {
    const original = results.find((other) => other.model.id === model.copyOf);
    if (!original || original.key === key || model.recalibration) return { against: null };
    const pair = [model.id, original.model.id];
    const all = results.map((one) => one.model.id);
    const [paired, ranked] = await Promise.all([ask(ranks, { models: pair }), ask(ranks, { models: all })]);
    const standings = pair.map(
      (id) => ranked?.ranks.find(({ index }) => all[index] === id)?.standing ?? null,
    );
    return {
      against: paired && describeAgainst(paired, original.model.name, { models: all.length, standings }),
    };
  },
});

/** Whether the model hardly finds a rare class. */
export const missedClass = query({
  args: { model: text },
  depends: ['result', 'ranking'],
  run: ({ fitted }) => ({
    caveat: fitted.kind.guesses ? null : findMissedClass(scoredModelOf(fitted), fitted.evaluation.metrics),
  }),
});

/** A question about a feature that carries most of the model, if one does. */
export const leakageQuestions = query({
  args: { model: text },
  depends: ['result'],
  async run({ ask }, { model }) {
    const found = await ask(importance, { model });
    return found && askAboutLeakage(found);
  },
});

/** Null where the scores are of training rows, which name no best among several. */
export const bestModel = query({
  args: {},
  depends: ['results', 'ranking'],
  async run({ results, ask }) {
    if (results.length < 2) return results.at(0)?.model.id;
    if (results[0].result.basis === 'training') return null;
    const ranked = await ask(ranks, { models: results.map(({ model }) => model.id) });
    return ranked && results[ranked.ranks[0].index].model.id;
  },
});

const learners = (results: Fitted[]): Fitted[] => results.filter(({ kind }) => !kind.guesses);

export const hardRowPlaces = pooledQuery({
  args: {},
  depends: ['results', 'decision'],
  input: ({ results }) => learners(results).map(scoredModelOf),
  run: (models, host) => (models.length > 0 ? findHardRows(models, host.poll) : null),
});

export const hardRows = query({
  args: { which: z.enum(['disagreed', 'allWrong']), start: index },
  depends: ['results', 'ranking'],
  async run({ results, table: { prepared }, work, ask }, { which, start }) {
    const found = await ask(hardRowPlaces, {});
    if (!found) return null;
    const fitted = learners(results);
    const models = fitted.map(({ model }) => model);
    const table = { ...prepared, columns: prepared.columns.filter(({ name }) => name !== work.task.target) };
    return listHardRows(table, fitted[0].result, models, found.predicted, found[which], start);
  },
});

/** The kinds of model that **Compare models** fits, and those that it leaves. */
export const budget = query({
  args: {},
  depends: ['task', 'decision'],
  run: ({ dataset, work }) => withinBudget(dataset, needsCutoffFolds(work.task)),
});
