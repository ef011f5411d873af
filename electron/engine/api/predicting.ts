import { statSync } from 'node:fs';
import { predictRow } from '@shared/predict/predict';
import { attempt, Problem } from '@shared/problem';
import type { Export, NewRows, PredictingApi } from '@shared/protocol';
import { rankingRecords } from '@shared/views/comparison';
import { viewPredictions } from '@shared/views/predictions';
import { comparisonOf } from '../comparison';
import { exportCoefficients, writeRows } from '../export';
import type { JobOutput } from '../jobs';
import { hashOf } from '../plan';
import { inputsOf, predictorOf } from '../predictor';
import type { Fitted, Workspace } from '../workspace';

function current<Value>(value: Value | null | undefined): Value {
  if (value) return value;
  throw new Problem('outdated', 'That result is no longer current, so nothing was saved.');
}

export function predictingApi(space: Workspace): PredictingApi {
  const pool = space.pools.quick;
  let last: { key: string; predicted: JobOutput<'predict'> } | null = null;

  /** Remembered, so that turning a page or exporting does not read an unchanged file again. */
  async function predicted(fitted: Fitted, rows: NewRows): Promise<JobOutput<'predict'>> {
    const path = await space.pathOf(rows.source.id, 'read');
    const changedAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs;
    const key = hashOf(fitted.planned.key, fitted.key, rows, changedAt);
    if (last?.key === key) return last.predicted;
    const { asRead } = space.open;
    const predictor = { ...predictorOf(fitted, asRead, space.plan.work), kind: fitted.kind.id };
    const order = {
      path,
      options: rows.reading,
      training: asRead.reading,
      predictor,
    };
    last = { key, predicted: await pool.run('predict', order, space.fileWork()) };
    return last.predicted;
  }

  async function write(wanted: Export, path: string): Promise<string> {
    const { work } = space.plan;
    if (wanted.what === 'ranking') {
      const [head, ...rows] = rankingRecords(
        current(await comparisonOf(space.allFitted(), work.rankBy, pool)),
      );
      return writeRows(path, head.map(String), rows);
    }
    const fitted = current(space.fitted(wanted.model));
    const { result, rule, task } = fitted;
    const { asRead, table } = space.open;
    switch (wanted.what) {
      case 'coefficients':
        return exportCoefficients(path, current(result.parts.coefficients));
      case 'draws':
        return pool.run(
          'exportDraws',
          { path, draws: current(result.parts.posterior).draws },
          space.fileWork(),
        );
      case 'held-out': {
        const input = {
          sourcePath: await space.readablePath(work.source),
          options: work.reading,
          asRead,
          sourceRows: table.sourceRows,
        };
        return pool.run('exportHeldOut', { ...input, path, result, rule }, space.fileWork());
      }
      case 'predictions': {
        const rows = await predicted(fitted, wanted.rows);
        const withRemarks = rows.predictions.flags.some((flag) => flag !== 0);
        const sourcePath = await space.pathOf(wanted.rows.source.id, 'read');
        return pool.run(
          'exportPredictions',
          { ...rows, path, sourcePath, classes: task.classes, withRemarks },
          space.fileWork(),
        );
      }
    }
  }

  return {
    inputFields: () => inputsOf(space.open.asRead, space.plan.work),
    predictRow(model, cells) {
      const fitted = space.fitted(model);
      return fitted && predictRow(predictorOf(fitted, space.open.asRead, space.plan.work), cells);
    },
    async predictFile(model, rows, start) {
      const fitted = space.fitted(model);
      return (
        fitted &&
        attempt(async () => viewPredictions(await predicted(fitted, rows), fitted.task.classes, start))
      );
    },
    exportTable: (wanted, target) =>
      attempt(async () => write(wanted, await space.pathOf(target.id, 'write'))),
  };
}
