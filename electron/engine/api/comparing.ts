import type { ComparingApi } from '@shared/protocol';
import { contenderOf } from '@shared/views/comparison';
import { listHardRows } from '@shared/views/hard-rows';
import { createCancelFlag } from '../cancellation';
import { comparisonOf, importanceOf } from '../comparison';
import type { Workspace } from '../workspace';

export function comparingApi(space: Workspace): ComparingApi {
  const pool = space.pools.quick;
  return {
    comparison: () => comparisonOf(space.allFitted(), space.plan.work.rankBy, pool),
    async hardRows(which, start) {
      const fitted = space.allFitted().filter(({ kind }) => !kind.guesses);
      if (fitted.length === 0) return null;
      const { table } = space.open;
      const contenders = fitted.map(contenderOf);
      const found = await pool.run('hardRows', { contenders }, { flag: createCancelFlag() });
      return listHardRows(table, fitted[0].result, contenders, found.predicted, found[which], start);
    },
    async importance(model) {
      const fitted = space.fitted(model);
      return fitted && importanceOf(fitted, pool);
    },
  };
}
