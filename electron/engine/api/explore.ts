import { attempt } from '@shared/problem';
import type { ExploreApi } from '@shared/protocol';
import { rowNumber } from '@shared/views/rows';
import { createCancelFlag, Latest } from '../cancellation';
import { filmOrder } from '../film-order';
import type { Workspace } from '../workspace';

export function exploreApi(space: Workspace): ExploreApi {
  const pool = space.pools.quick;
  const filming = new Latest();
  return {
    async overview() {
      const { dataset } = space;
      return dataset && pool.run('overview', { dataset }, { flag: createCancelFlag() });
    },
    async pairPlot(features) {
      const { dataset, open } = space;
      if (!dataset) return null;
      const plot = await pool.run('pairPlot', { dataset, features }, { flag: createCancelFlag() });
      return {
        ...plot,
        rowNumbers: plot.positions.map((position) => rowNumber(open.table, dataset.rows[position])),
      };
    },
    async distribution(feature) {
      const { dataset } = space;
      return dataset && pool.run('distribution', { dataset, feature }, { flag: createCancelFlag() });
    },
    async film(model, features, mode) {
      const fitted = space.fitted(model);
      return (
        fitted && attempt(() => pool.run('film', filmOrder(fitted, features, mode), { flag: filming.next() }))
      );
    },
  };
}
