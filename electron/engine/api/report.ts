import { resolveSettings } from '@shared/core/work/settings';
import type { Model } from '@shared/core/work/work';
import { infoOf } from '@shared/models/registry';
import { firstChoice, viewNormals } from '@shared/present/figures/normals';
import { samplerFigures } from '@shared/present/figures/sampler';
import type { ReportedModel } from '@shared/present/report';
import { MOST_COEFFICIENTS } from '@shared/present/result-view';
import type { ReportApi } from '@shared/queries/protocol';
import { comparisonOf, importanceOf } from '../comparison';
import { confusionRangesOf } from '../confusion-ranges';
import { keyFramesOf } from '../key-frames';
import type { Fitted, Workspace } from '../workspace';

/** The parts that take time are worked out only for a report that shows them. */
async function reportModel(space: Workspace, fitted: Fitted, inFull: boolean): Promise<ReportedModel> {
  const { planned, kind, result, evaluation } = fitted;
  const { posterior, normals } = result.parts;
  const [keyFrames, ranges] = inFull
    ? await Promise.all([keyFramesOf(fitted, space.side), confusionRangesOf(fitted, space.side)])
    : [null, null];
  return {
    model: planned.model,
    info: infoOf(kind),
    method: kind.method?.(resolveSettings(kind.settings, planned.model.settings)) ?? kind.summary,
    result: space.fits.view(planned, result, MOST_COEFFICIENTS.inReport),
    evaluation,
    sampler: posterior && samplerFigures(posterior, null),
    normals: normals && viewNormals(normals, firstChoice(normals)),
    keyFrames,
    ranges,
  };
}

export function reportApi(space: Workspace): ReportApi {
  return {
    async reportSnapshot() {
      // All of this is read before the first wait, since the work may change during it.
      const { work } = space.plan;
      const { report, task, steps, reading } = work;
      const isTicked = ({ id }: Model): boolean => !report.without.includes(id);
      const names = (test: (model: Model) => boolean): string[] =>
        work.models.filter(test).map(({ name }) => name);
      const fitted = space.allFitted().filter(({ planned }) => isTicked(planned.model));
      const facts = {
        options: report,
        task,
        steps,
        reading,
        table: space.table.summary,
        taskSummary: space.taskSummary,
        unfitted: names((model) => isTicked(model) && !space.fitted(model.id)),
        excluded: names((model) => !isTicked(model) && space.fitted(model.id) !== null),
        date: new Date().toLocaleDateString('en-GB', { dateStyle: 'long' }),
      };

      const comparison = await comparisonOf(space, fitted);
      const ranked =
        comparison?.ranked.flatMap(({ id }) => fitted.filter(({ planned }) => planned.model.id === id)) ?? [];
      const best = report.sections.includes('comparison') ? ranked.at(0) : undefined;
      const [importance, models] = await Promise.all([
        best && !best.kind.guesses ? importanceOf(best, space.side) : null,
        Promise.all(ranked.map((one) => reportModel(space, one, report.sections.includes('models')))),
      ]);
      return { ...facts, comparison, importance, models };
    },
  };
}
