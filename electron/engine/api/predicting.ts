import { statSync } from 'node:fs';
import { attempt, Problem, unwrap } from '@shared/core/problem';
import { predictRow } from '@shared/predict/predict';
import { rankingRecords } from '@shared/present/comparison';
import { viewPredictions } from '@shared/present/predictions';
import type { Export, NewRows, PredictingApi } from '@shared/queries/protocol';
import { comparisonOf } from '../comparison';
import { exportCoefficients, writeRows } from '../export';
import type { JobOutput } from '../jobs';
import type { OpenTable } from '../open-table';
import { hashOf } from '../plan';
import type { RunOptions } from '../pool';
import { inputsOf, predictorOf } from '../predictor';
import { Remembered } from '../remembered';
import type { Fitted, Workspace } from '../workspace';

function outdated(): never {
  throw new Problem('outdated', 'That result is no longer current, so nothing was saved.');
}

export function predictingApi(space: Workspace): PredictingApi {
  const pool = space.pools.side;
  const predictions = new Remembered<OpenTable, JobOutput<'predict'>>();

  /** Remembered, so that turning a page or exporting does not read an unchanged file again. */
  async function predicted(
    fitted: Fitted,
    file: NewRows,
    options: RunOptions,
  ): Promise<JobOutput<'predict'>> {
    // Taken before the first wait, since the work may change during it.
    const { table } = space;
    const predictor = predictorOf(fitted, table.asRead, space.plan.work);
    const path = await space.pathOf(file.source.id, 'read');
    const changedAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs;
    const order = { path, options: file.reading, training: table.asRead.reading, predictor };
    return predictions.get(table, hashOf(fitted.planned.key, fitted.key, file, changedAt), () =>
      pool.run('predict', order, options),
    );
  }

  async function write(wanted: Export, path: string, options: RunOptions): Promise<string> {
    if (wanted.what === 'ranking') {
      const compared = await attempt(() => comparisonOf(space, space.allFitted()));
      // It is cancelled by an edit, and never by the user.
      if (!compared.ok && compared.problem.code === 'cancelled') outdated();
      const [head, ...rows] = rankingRecords(unwrap(compared) ?? outdated());
      return writeRows(path, head.map(String), rows);
    }
    const fitted = space.fitted(wanted.model) ?? outdated();
    const { result, rule, task } = fitted;
    const { work } = space.plan;
    const { asRead, prepared } = space.table;
    switch (wanted.what) {
      case 'coefficients':
        return exportCoefficients(path, result.parts.coefficients ?? outdated());
      case 'draws':
        return pool.run('exportDraws', { path, draws: result.parts.posterior?.draws ?? outdated() }, options);
      case 'held-out': {
        const input = {
          sourcePath: await space.readablePath(work.source),
          options: work.reading,
          asRead,
          sourceRows: prepared.sourceRows,
        };
        return pool.run('exportHeldOut', { ...input, path, result, rule }, options);
      }
      case 'predictions': {
        const read = await predicted(fitted, wanted.rows, options);
        const withRemarks = read.predictions.flags.some((flag) => flag !== 0);
        const sourcePath = await space.pathOf(wanted.rows.source.id, 'read');
        return pool.run(
          'exportPredictions',
          { ...read, path, sourcePath, classes: task.classes, withRemarks },
          options,
        );
      }
    }
  }

  return {
    inputFields: () => inputsOf(space.table.asRead, space.plan.work),
    predictRow(model, cells) {
      const fitted = space.fitted(model);
      return fitted && predictRow(predictorOf(fitted, space.table.asRead, space.plan.work), cells);
    },
    async predictFile(model, file, start) {
      const fitted = space.fitted(model);
      return (
        fitted &&
        attempt(async () =>
          viewPredictions(await predicted(fitted, file, space.fileWork()), fitted.task.classes, start),
        )
      );
    },
    exportTable(wanted, target) {
      const options = space.fileWork();
      return attempt(async () => write(wanted, await space.pathOf(target.id, 'write'), options));
    },
  };
}
