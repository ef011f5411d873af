import type { ComparingApi } from '@shared/queries/protocol';
import { listHardRows } from '@shared/present/hard-rows';
import { comparisonOf, hardRowsOf, importanceOf } from '../comparison';
import type { Workspace } from '../workspace';

export function comparingApi(space: Workspace): ComparingApi {
  return {
    comparison: () => comparisonOf(space, space.allFitted()),
    async hardRows(which, start) {
      const fitted = space.allFitted().filter(({ kind }) => !kind.guesses);
      if (fitted.length === 0) return null;
      const { prepared } = space.table;
      const found = await hardRowsOf(space, fitted);
      const models = fitted.map(({ model }) => model);
      const [{ result, task }] = fitted;
      const table = { ...prepared, columns: prepared.columns.filter(({ name }) => name !== task.target) };
      return listHardRows(table, result, models, found.predicted, found[which], start);
    },
    async importance(model) {
      const fitted = space.fitted(model);
      return fitted && importanceOf(fitted, space.side);
    },
  };
}
