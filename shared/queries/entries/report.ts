import { resolveSettings } from '../../core/work/settings';
import { describeOwnTerms } from '../../core/work/term';
import type { Model } from '../../core/work/work';
import { infoOf } from '../../models/registry';
import { isEarlierVersion } from '../../pipeline/pipeline';
import { firstChoice, viewNormals } from '../../present/figures/normals';
import { samplerFigures } from '../../present/figures/sampler';
import { abridged } from '../../present/odds/ratios';
import type { ReportedModel, ReportSnapshot } from '../../present/report';
import { ROOM, viewResult } from '../../present/result-view';
import { query, type Context, type Fitted } from '../query';
import { comparison } from './comparing';
import { drivers } from './explaining';
import { byClass, keyFrames } from './exploring';
import { oddsRatios } from './odds';
import { confusionRanges } from './results';

/** A larger table of the features by class would fill pages. */
const MOST_TABLED = { features: 30, classes: 7 };

/** The parts that take time are worked out only for a report that shows them. */
async function reportModel(fitted: Fitted, { work, ask }: Context): Promise<ReportedModel> {
  const { model, kind, result, overlay, evaluation } = fitted;
  const { posterior, normals } = result.parts;
  const [frames, ranges, odds] = work.report.sections.includes('models')
    ? await Promise.all([
        ask(keyFrames, { model: model.id }),
        ask(confusionRanges, { model: model.id }),
        ask(oddsRatios, { model: model.id }),
      ])
    : [null, null, null];
  return {
    model,
    info: infoOf(kind),
    method: kind.method?.(resolveSettings(kind.settings, model.settings)) ?? kind.summary,
    ownTerms: describeOwnTerms(work.task.features, model),
    result: viewResult(result, overlay, ROOM.inReport),
    earlier: isEarlierVersion(result.fit),
    evaluation,
    sampler: posterior && samplerFigures(posterior, null),
    normals: normals && viewNormals(normals, firstChoice(normals)),
    keyFrames: frames,
    ranges,
    odds: odds && abridged(odds, ROOM.inReport.coefficients),
  };
}

export const report = query({
  args: {},
  depends: ['results', 'overlays', 'checks', 'work'],
  async run(context): Promise<ReportSnapshot> {
    const { work, table, taskSummary, results, ask } = context;
    const { report, task, steps, reading } = work;
    const isTicked = ({ id }: Model): boolean => !report.without.includes(id);
    const isFitted = ({ id }: Model): boolean => results.some(({ model }) => model.id === id);
    const names = (test: (model: Model) => boolean): string[] =>
      work.models.filter(test).map(({ name }) => name);

    const view = (await ask(comparison, { without: report.without }))?.view ?? null;
    const ranked = view?.ranked.flatMap(({ id }) => results.filter(({ model }) => model.id === id)) ?? [];
    const best = report.sections.includes('comparison') ? ranked.at(0) : undefined;
    const tables = report.sections.includes('data') && task.classes.length <= MOST_TABLED.classes;
    const [tabled, figure, models] = await Promise.all([
      tables ? ask(byClass, { most: MOST_TABLED.features }) : null,
      best && !best.kind.guesses ? ask(drivers, { model: best.model.id }) : null,
      Promise.all(ranked.map((fitted) => reportModel(fitted, context))),
    ]);
    return {
      options: report,
      task,
      steps,
      reading,
      table: table.summary,
      taskSummary,
      byClass: tabled,
      comparison: view,
      drivers: figure,
      models,
      unfitted: names((model) => isTicked(model) && !isFitted(model)),
      excluded: names((model) => !isTicked(model) && isFitted(model)),
      date: new Date().toLocaleDateString('en-GB', { dateStyle: 'long' }),
    };
  },
});
