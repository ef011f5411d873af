import type { ModelRecipe, WorkedExample } from '@shared/core/work/examples';
import type { Warning } from '@shared/core/problem';
import type { Screen } from '@shared/queries/protocol';
import type { ReadingOptions } from '@shared/core/work/reading';
import { isProject, type Model, type Source, startWork } from '@shared/core/work/work';
import { busy } from './busy.svelte';
import { engine } from './engine';
import { applyRemedy, createModel } from './models';
import { type NoticeAction, notices } from './notices.svelte';
import { place, resetPlace, showLater } from './place.svelte';
import { project } from './project.svelte';
import { recovery } from './recovery.svelte';
import { type Opened, session } from './session.svelte';
import { makeTable } from './tables';
import { turns } from './turns.svelte';

const FIRST_MODELS: ModelRecipe[] = [{ kind: 'logistic' }, { kind: 'ascent' }];

type Answer = [label: string, answer: ReadingOptions];

const YEAR_LAST: Answer[] = [
  ['Day first', { dateOrder: 'dmy' }],
  ['Month first', { dateOrder: 'mdy' }],
];

/** The answers to each question that a file can leave open. */
export const ANSWERS: Record<string, Answer[] | undefined> = {
  'ambiguous-decimal': [
    ['The comma is the decimal mark', { decimal: ',' }],
    ['The point is the decimal mark', { decimal: '.' }],
  ],
  'ambiguous-date': YEAR_LAST,
  'ambiguous-year': [...YEAR_LAST, ['Year first', { dateOrder: 'ymd' }]],
};

/** The problems that another way of reading the file may cure. */
const MISREADINGS = [
  'ragged-row',
  'unclosed-quote',
  'no-rows',
  'infinite-value',
  'header-row',
  'binary-file',
  'row-too-long',
];

type Start = Partial<Pick<WorkedExample, 'task' | 'models' | 'tip' | 'surfaceMode'>>;
type Show = (screen: Screen) => void;

function waysOut(
  { code, message }: Warning,
  source: Source,
  reading: ReadingOptions,
): NoticeAction[] | undefined {
  if (MISREADINGS.includes(code))
    return [{ label: 'Choose how to read it…', run: () => (place.unread = { source, reading, message }) }];
  return ANSWERS[code]?.map(([label, answer]) => ({
    label,
    run: () => void openSource(source, { ...reading, ...answer }),
  }));
}

function beginAfresh(opened: Opened, file: Source | null, keys: string[] | null): void {
  // Whatever waits behind this was asked of the work that is now gone.
  void turns.stop('change', 'recover', 'save');
  recovery.release();
  session.replace(opened);
  session.history.clear();
  project.begin(file, opened.work, keys);
  resetPlace();
}

async function openTable(source: Source, reading: ReadingOptions, start: Start, show: Show): Promise<void> {
  const recipe = { source, reading, steps: [] };
  const models: Model[] = [];
  for (const model of start.models ?? FIRST_MODELS) models.push(createModel(model, models));
  const paper = /-(US|CA|MX)$/.test(navigator.language) ? 'Letter' : 'A4';
  let isRead = false;
  void engine()
    .firstRows({ source, reading })
    .then((grid) => isRead || (busy.firstRows = grid));
  const outcome = await makeTable(recipe, null).finally(() => {
    isRead = true;
    busy.firstRows = null;
  });
  if (!outcome.ok) {
    const { problem } = outcome;
    if (problem.code !== 'cancelled') notices.fail(problem.message, waysOut(problem, source, reading));
    return;
  }
  const { table, task } = outcome.value;
  beginAfresh({ table, work: startWork(recipe, { ...task, ...start.task }, models, paper) }, null, null);
  if (start.surfaceMode) Object.assign(place, { surfaceModel: models[0].id, surfaceMode: start.surfaceMode });
  show(start.models ? 'models' : 'data');
  if (!start.tip) return;
  const { message, remedy } = start.tip;
  notices.show({ tone: 'note', message, actions: [{ label: remedy.label, run: () => applyRemedy(remedy) }] });
}

async function openProject(file: Source, show: Show): Promise<void> {
  const outcome = await busy.during(`Opening ${file.name}`, () => engine().openProject(file));
  if (!outcome.ok) return notices.report(outcome.problem);
  const { work, table, keys } = outcome.value;
  beginAfresh({ work, table }, file, keys);
  show('models');
}

/** Opens a table or a project in place of what is open, and of any file that is still being opened. */
export async function openSource(
  source: Source,
  reading: ReadingOptions = {},
  start: Start = {},
  show: Show = showLater(),
): Promise<void> {
  if (!(await project.mayLeave())) return;
  notices.clear();
  void turns.stop('open', 'change', 'recover');
  await turns.take('open', () =>
    isProject(source.name) ? openProject(source, show) : openTable(source, reading, start, show),
  );
}

export async function openPasted(text: string): Promise<void> {
  if (!text.trim().includes('\n'))
    return notices.fail(
      'The clipboard holds no rows. Copy a block of cells, with its header, from a spreadsheet.',
    );
  await openSource(
    await window.sepal.call('pastedSource', text),
    text.includes('\t') ? { separator: '\t' } : {},
  );
}

export async function openChosen(): Promise<void> {
  const source = await window.sepal.call('chooseSource', 'table or project');
  if (source) await openSource(source);
}

/** A table that is dropped on the Predict screen holds rows to predict. */
export async function openDropped(file: File): Promise<void> {
  const source = await window.sepal.droppedSource(file);
  if (!source) notices.fail('That is not a file on this computer. Save it first, then drop it here.');
  else if (place.screen === 'predict' && session.opened && !isProject(source.name))
    place.newRows = { source, reading: {} };
  else await openSource(source);
}

export async function openExample({ file, ...start }: Pick<WorkedExample, 'file'> & Start): Promise<void> {
  const show = showLater();
  await openSource(await window.sepal.call('exampleSource', file), {}, start, show);
}
