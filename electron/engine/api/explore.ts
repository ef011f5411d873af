import { attempt, unwrap } from '@shared/problem';
import type { ExploreApi } from '@shared/protocol';
import { rowNumber } from '@shared/views/rows';
import { filmOrder } from '../film-order';
import { overviewOf } from '../overview';
import type { Workspace } from '../workspace';

export function exploreApi(space: Workspace): ExploreApi {
  const { side } = space;
  return {
    async overview() {
      const { dataset } = space;
      return dataset && overviewOf(dataset, space.plan.task.key, side);
    },
    async pairPlot(features) {
      const { dataset, table } = space;
      if (!dataset) return null;
      const plot = await side.run('pairPlot', { dataset, features }, [space.plan.task.key]);
      return {
        ...plot,
        rowNumbers: plot.positions.map((position) => rowNumber(table.prepared, dataset.rows[position])),
      };
    },
    async distribution(feature) {
      const { dataset } = space;
      return dataset && side.run('distribution', { dataset, feature }, [space.plan.task.key]);
    },
    async film(model, features, mode) {
      const fitted = space.fitted(model);
      if (!fitted) return null;
      const filmed = await attempt(() =>
        side.run('film', filmOrder(fitted, features, mode), [fitted.planned.key]),
      );
      // A cancelled film says nothing about the model, and so is no answer.
      if (!filmed.ok && filmed.problem.code === 'cancelled') unwrap(filmed);
      return filmed;
    },
  };
}
