import { attempt, unwrap } from '@shared/core/problem';
import { rowNumber } from '@shared/present/rows';
import type { ExploreApi } from '@shared/queries/protocol';
import { animationRequest } from '../animation-order';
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
    async animation(model, features, mode) {
      const fitted = space.fitted(model);
      if (!fitted) return null;
      const animated = await attempt(() =>
        side.run('animation', animationRequest(fitted, features, mode), [fitted.planned.key]),
      );
      // A cancelled animation says nothing about the model, and so is no answer.
      if (!animated.ok && animated.problem.code === 'cancelled') unwrap(animated);
      return animated;
    },
  };
}
