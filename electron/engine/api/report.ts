import { firstChoice, viewNormals } from '@shared/figures/normals';
import { samplerFigures } from '@shared/figures/sampler';
import { findModel, infoOf } from '@shared/models/registry';
import type { ReportApi } from '@shared/protocol';
import type { ReportedModel } from '@shared/views/report';
import { confusionRangesOf } from '../confusion-ranges';
import { stripOf } from '../strip';
import type { Fitted, Workspace } from '../workspace';

async function reportModel(space: Workspace, fitted: Fitted): Promise<ReportedModel> {
  const { planned, result, task } = fitted;
  const { posterior, normals } = result.parts;
  return {
    model: planned.model,
    info: infoOf(findModel(planned.model.kind)),
    result: space.fits.view(planned, result),
    evaluation: space.fits.evaluation(result, task),
    sampler: posterior && samplerFigures(posterior, null),
    normals: normals && viewNormals(normals, firstChoice(normals)),
    strip: await stripOf(fitted, space.pools.slow),
    ranges: await confusionRangesOf(fitted, space.pools.slow),
  };
}

export function reportApi(space: Workspace): ReportApi {
  return {
    async reportSnapshot() {
      const { work, models } = space.plan;
      return {
        options: work.report,
        task: work.task,
        steps: work.steps,
        table: space.open.summary,
        taskSummary: space.taskSummary,
        unfitted: models.filter((planned) => !space.fits.result(planned)).map(({ model }) => model.name),
        date: new Date().toLocaleDateString('en-GB', { dateStyle: 'long' }),
        // Last, so that all the rest is read before the work can change.
        models: await Promise.all(space.allFitted().map((fitted) => reportModel(space, fitted))),
      };
    },
  };
}
