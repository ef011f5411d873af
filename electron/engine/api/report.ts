import { firstChoice, viewNormals } from '@shared/figures/normals';
import { samplerFigures } from '@shared/figures/sampler';
import { infoOf } from '@shared/models/registry';
import { resolveSettings } from '@shared/models/settings';
import type { ReportApi } from '@shared/protocol';
import type { ReportedModel } from '@shared/views/report';
import { MOST_COEFFICIENTS } from '@shared/views/result-view';
import type { Model } from '@shared/work';
import { comparisonOf, importanceOf } from '../comparison';
import { confusionRangesOf } from '../confusion-ranges';
import { stripOf } from '../strip';
import type { Fitted, Workspace } from '../workspace';

/** The parts that take time are worked out only for a report that shows them. */
async function reportModel(space: Workspace, fitted: Fitted, inFull: boolean): Promise<ReportedModel> {
  const { planned, kind, result, evaluation } = fitted;
  const { posterior, normals } = result.parts;
  const [strip, ranges] = inFull
    ? await Promise.all([stripOf(fitted, space.side), confusionRangesOf(fitted, space.side)])
    : [null, null];
  return {
    model: planned.model,
    info: infoOf(kind),
    method: kind.method?.(resolveSettings(kind.settings, planned.model.settings)) ?? kind.summary,
    result: space.fits.view(planned, result, MOST_COEFFICIENTS.inReport),
    evaluation,
    sampler: posterior && samplerFigures(posterior, null),
    normals: normals && viewNormals(normals, firstChoice(normals)),
    strip,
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
        comparison?.placings.flatMap(({ id }) => fitted.filter(({ planned }) => planned.model.id === id)) ??
        [];
      const best = report.sections.includes('comparison') ? ranked.at(0) : undefined;
      const [importance, models] = await Promise.all([
        best && !best.kind.guesses ? importanceOf(best, space.side) : null,
        Promise.all(ranked.map((one) => reportModel(space, one, report.sections.includes('models')))),
      ]);
      return { ...facts, comparison, importance, models };
    },
  };
}
