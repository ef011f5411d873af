import { basename } from 'node:path';
import { compare } from '@shared/compare/compare';
import { plural, quote, quoteList } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import { resolveDecision } from '@shared/metrics/cutoff';
import { findModel } from '@shared/models/registry';
import { predictTable } from '@shared/predict/predict';
import { scoredModelOf, type FittedModel } from '@shared/present/comparison';
import { exportPredictions } from '../engine/export';
import { readNewRows } from '../engine/predict/read-new-rows';
import { predictorOf } from '../engine/predictor';
import { readProject, type Project } from '../engine/project/project-file';
import { isSameFile } from '../engine/same-file';
import { readingOptionsOf, type ReadingFlags } from './reading-flags';
import { paragraphs, plainWarning, printable, printWarnings } from './text';

export interface PredictFlags extends ReadingFlags {
  model?: string;
  out: string;
  remarks?: boolean;
}

const ignore = (): void => {};

/** By its name or its kind's id; given neither, the project's own choice or else the best of its ranking. */
function chooseModel({ work, results }: Project, wanted: string | undefined): FittedModel {
  const fitted = work.models.flatMap((model) => {
    const result = results.find((entry) => entry.model === model.id)?.result;
    return result
      ? [{ model, kind: findModel(model.kind), result, rule: resolveDecision(result, work.task) }]
      : [];
  });
  if (fitted.length === 0)
    throw new Problem('no-result', 'The project holds no fitted model. Open it, fit one, and save it again.');
  const names = quoteList(
    fitted.map(({ model }) => model.name),
    20,
  );
  if (wanted === undefined) {
    const chosen = fitted.find(({ model }) => model.id === work.predictor);
    if (chosen) return chosen;
    if (fitted.length === 1) return fitted[0];
    const { basis } = fitted[0].result;
    if (basis === 'training')
      throw new Problem(
        'no-winner',
        `Training scores name no best model. Choose one of ${names} with --model.`,
      );
    return fitted[
      compare(fitted.map(scoredModelOf), { by: work.rankBy, basis, seed: work.task.seed }, ignore).ranks[0]
        .index
    ];
  }
  const exact = fitted.filter(({ model }) => model.name === wanted);
  const found =
    exact.length > 0
      ? exact
      : fitted.filter(({ model, kind }) =>
          [model.name.toLowerCase(), kind.id].includes(wanted.toLowerCase()),
        );
  if (found.length === 1) return found[0];
  throw new Problem(
    'no-such-model',
    `${found.length === 0 ? 'No' : 'More than one'} fitted model is called ${quote(wanted)}. The project has ${names}.`,
  );
}

export async function predict(projectPath: string, sourcePath: string, flags: PredictFlags): Promise<string> {
  if (isSameFile(flags.out, projectPath))
    throw new Problem(
      'same-file',
      `${quote(basename(flags.out))} is the project. Choose another name for --out.`,
    );
  const project = await readProject(projectPath, null, ignore);
  const chosen = chooseModel(project, flags.model);
  const predictor = predictorOf(chosen, project.table, project.work);
  const { table, options } = await readNewRows(
    sourcePath,
    readingOptionsOf(flags),
    predictor.inputs,
    project.table.reading,
    ignore,
  );
  const predictions = predictTable(predictor, table, ignore);
  const request = {
    path: flags.out,
    sourcePath,
    options,
    table,
    predictions,
    classes: predictor.fit.classes,
    withRemarks: flags.remarks,
  };
  const name = await exportPredictions(request, ignore);
  return paragraphs(
    printable(
      `Predicted ${plural(table.rows, 'row')} with ${quote(chosen.model.name)}, into ${quote(name)}.`,
    ),
    printWarnings([...table.warnings, ...predictions.warnings].map(plainWarning)),
  );
}
