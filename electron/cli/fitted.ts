import { basename } from 'node:path';
import { quote, quoteList } from '@shared/core/format';
import { Problem, unwrap } from '@shared/core/problem';
import type { Context, Fitted } from '@shared/queries/query';
import { QUERIES } from '@shared/queries/registry';
import { isSameFile } from '../engine/disk/same-file';
import { readProject } from '../engine/project/project-file';
import { openWorkspace } from './workspace';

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

export function checkOutIsNotProject(out: string, projectPath: string): void {
  if (isSameFile(out, projectPath))
    throw new Problem('same-file', `${quote(basename(out))} is the project. Choose another name for --out.`);
}

/** A saved project, with the model that is named, or else its chosen one. */
export async function openFitted(
  projectPath: string,
  name?: string,
): Promise<{ context: Context; fitted: Fitted }> {
  const project = await readProject(projectPath, null, () => {});
  const space = await openWorkspace(project.work, project.table, project.further);
  unwrap(space.plan.task.dataset);
  space.load(project.results);
  const { context } = space;
  if (context.results.length === 0)
    throw new Problem('no-result', 'The project holds no fitted model. Open it, fit one, and save it again.');
  return { context, fitted: name === undefined ? await projectModel(context) : namedModel(context, name) };
}
