import { basename } from 'node:path';
import { plural, quote, quoteList } from '@shared/core/format';
import { Problem, unwrap } from '@shared/core/problem';
import { isEarlierVersion } from '@shared/pipeline/pipeline';
import type { Context, Fitted } from '@shared/queries/query';
import { QUERIES } from '@shared/queries/registry';
import { isSameFile } from '../engine/disk/same-file';
import { exportPredictions } from '../engine/export';
import { readProject } from '../engine/project/project-file';
import { readingOptionsOf, type ReadingFlags } from './reading-flags';
import { paragraphs, plainWarning, printable, printWarnings } from './text';
import { openWorkspace } from './workspace';

export interface PredictFlags extends ReadingFlags {
  model?: string;
  out: string;
  remarks?: boolean;
  nameModel?: boolean;
}

const ignore = (): void => {};

const listed = (fitted: Fitted[]): string =>
  quoteList(
    fitted.map(({ model }) => model.name),
    20,
  );

/** By its name or its kind's id. */
function namedModel({ results }: Context, wanted: string): Fitted {
  const exact = results.filter(({ model }) => model.name === wanted);
  const found =
    exact.length > 0
      ? exact
      : results.filter(({ model, kind }) =>
          [model.name.toLowerCase(), kind.id].includes(wanted.toLowerCase()),
        );
  if (found.length === 1) return found[0];
  throw new Problem(
    'no-such-model',
    `${found.length === 0 ? 'No' : 'More than one'} fitted model is called ${quote(wanted)}. The project has ${listed(results)}.`,
  );
}

/** The one that the window would predict with. */
async function projectModel({ work, results, ask }: Context): Promise<Fitted> {
  const id = (await ask(QUERIES.predictingModel, {}))?.id;
  const fitted = results.find(({ model }) => model.id === id);
  if (fitted) return fitted;
  const chosen = work.models.find((model) => model.id === id);
  const advice = `Choose one of ${listed(results)} with --model.`;
  throw chosen
    ? new Problem(
        'no-result',
        `The project predicts with ${quote(chosen.name)}, which was saved without a result. ${advice}`,
      )
    : new Problem('no-winner', `Training scores name no best model. ${advice}`);
}

export async function predict(projectPath: string, sourcePath: string, flags: PredictFlags): Promise<string> {
  if (isSameFile(flags.out, projectPath))
    throw new Problem(
      'same-file',
      `${quote(basename(flags.out))} is the project. Choose another name for --out.`,
    );
  const project = await readProject(projectPath, null, ignore);
  const space = await openWorkspace(project.work, project.table);
  unwrap(space.plan.task.dataset);
  space.load(project.results);
  const { context } = space;
  if (context.results.length === 0)
    throw new Problem('no-result', 'The project holds no fitted model. Open it, fit one, and save it again.');
  const fitted = flags.model === undefined ? await projectModel(context) : namedModel(context, flags.model);

  const source = { id: sourcePath, name: basename(sourcePath) };
  const read = await context.predictFile(fitted, { source, reading: readingOptionsOf(flags) });
  const { classes } = project.work.task;
  const request = {
    ...read,
    path: flags.out,
    sourcePath,
    classes,
    model: flags.nameModel ? fitted.model.name : undefined,
    withRemarks: flags.remarks,
  };
  const name = await exportPredictions(request, ignore);
  const model = quote(fitted.model.name);
  return paragraphs(
    printable(`Predicted ${plural(read.table.rows, 'row')} with ${model}, into ${quote(name)}.`),
    isEarlierVersion(fitted.result.fit)
      ? printable(
          `Note: ${model} was fitted by an earlier version of Sepal, and predicts as it did then. To bring it up to date, open the project and choose Fit again.`,
        )
      : undefined,
    printWarnings([...read.table.warnings, ...read.predictions.warnings].map(plainWarning)),
  );
}
