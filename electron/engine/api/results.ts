import { listCellRows } from '@shared/present/cell-rows';
import { firstChoice, viewNormals } from '@shared/present/figures/normals';
import { samplerFigures } from '@shared/present/figures/sampler';
import { listMemberships } from '@shared/present/memberships';
import type { ResultApi } from '@shared/queries/protocol';
import { confusionRangesOf } from '../confusion-ranges';
import type { Fitted, Workspace } from '../workspace';

export function resultApi(space: Workspace): ResultApi {
  /** Turns a question about a current result into one about a model's id. */
  function about<Args extends unknown[], Answer>(
    answer: (fitted: Fitted, ...args: Args) => Answer | undefined,
  ): (model: string, ...args: Args) => Answer | null {
    return (model, ...args) => {
      const fitted = space.fitted(model);
      return fitted && (answer(fitted, ...args) ?? null);
    };
  }

  return {
    result: about(({ planned, result }) => space.fits.view(planned, result)),
    cellRows: about(({ result, rule }, cell, start) =>
      listCellRows(result, space.table.prepared, rule, cell, start),
    ),
    confusionRanges: about((fitted) => confusionRangesOf(fitted, space.side)),
    samplerFigures: about(
      ({ result: { parts } }, parameter) => parts.posterior && samplerFigures(parts.posterior, parameter),
    ),
    normals: about(({ result: { parts } }, wanted) => {
      if (!parts.normals) return undefined;
      const choice = { ...firstChoice(parts.normals), ...wanted };
      return { choice, view: viewNormals(parts.normals, choice) };
    }),
    memberships: about(({ result, dataset }, start) =>
      listMemberships(result, space.table.prepared, dataset, start),
    ),
  };
}
