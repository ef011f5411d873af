import { basename } from 'node:path';
import { compare } from '@shared/compare/compare';
import { resolveDecision } from '@shared/evaluation/cutoff';
import { plural, quote, quoteList } from '@shared/format';
import { findModel } from '@shared/models/registry';
import { predictTable } from '@shared/predict/predict';
import { Problem } from '@shared/problem';
import { contenderOf, type Entrant } from '@shared/views/comparison';
import { exportPredictions } from '../engine/export';
import { readNewRows } from '../engine/predict/read-new-rows';
import { predictorOf } from '../engine/predictor';
import { type Project, readProject } from '../engine/project/project-file';
import { isSameFile } from '../engine/same-file';
import { type ReadingFlags, readingOptionsOf } from './reading-flags';
import { paragraphs, plainWarning, printable, printWarnings } from './text';

export interface PredictFlags extends ReadingFlags {
  model?: string;
  out: string;
  remarks?: boolean;
}

const ignore = (): void => {};

/** By its name or its kind's id; given neither, the project's own choice or else the best of its ranking. */
function chooseModel({ work, results }: Project, wanted: string | undefined): Entrant {
  const entrants = work.models.flatMap((model) => {
    const result = results.find((entry) => entry.model === model.id)?.result;
    return result
      ? [{ model, kind: findModel(model.kind), result, rule: resolveDecision(result, work.task) }]
      : [];
  });
  if (entrants.length === 0)
    throw new Problem('no-result', 'The project holds no fitted model. Open it, fit one, and save it again.');
  const names = quoteList(
    entrants.map(({ model }) => model.name),
    20,
  );
  if (wanted === undefined) {
    const chosen = entrants.find(({ model }) => model.id === work.predictor);
    if (chosen) return chosen;
    if (entrants.length === 1) return entrants[0];
    const { basis } = entrants[0].result;
    if (basis === 'training')
      throw new Problem(
        'no-winner',
        `Training scores name no best model. Choose one of ${names} with --model.`,
      );
    return entrants[
      compare(entrants.map(contenderOf), { by: work.rankBy, basis, seed: work.task.seed }, ignore).places[0]
        .index
    ];
  }
  const exact = entrants.filter(({ model }) => model.name === wanted);
  const found =
    exact.length > 0
      ? exact
      : entrants.filter(({ model, kind }) =>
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
  const entrant = chooseModel(project, flags.model);
  const predictor = predictorOf(entrant, project.table, project.work);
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
    classes: predictor.classes,
    withRemarks: flags.remarks,
  };
  const name = await exportPredictions(request, ignore);
  return paragraphs(
    printable(
      `Predicted ${plural(table.rows, 'row')} with ${quote(entrant.model.name)}, into ${quote(name)}.`,
    ),
    printWarnings([...table.warnings, ...predictions.warnings].map(plainWarning)),
  );
}
