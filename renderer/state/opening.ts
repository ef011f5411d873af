import { attempt, type Outcome, type Warning } from '@shared/core/problem';
import type { ModelRecipe, WorkedExample } from '@shared/core/work/examples';
import type { ReadingOptions } from '@shared/core/work/reading';
import { isProject, type Model, type Source } from '@shared/core/work/work';
import type { OpenedFile, Screen } from '@shared/queries/protocol';
import type { FirstWork, NewRows } from '@shared/queries/schemas/engine';
import { busy } from './busy.svelte';
import { engine } from './engine';
import { createModel } from './models';
import { notices, type NoticeAction } from './notices.svelte';
import { place, resetPlace, showLater } from './place.svelte';
import { predictFile } from './predicting';
import { project } from './project.svelte';
import { ask } from './query.svelte';
import { recovery } from './recovery.svelte';
import { replacing } from './replacing.svelte';
import { session } from './session.svelte';
import { tour } from './tour.svelte';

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
  'data-row',
  'unclosed-quote',
  'no-rows',
  'infinite-value',
  'header-row',
  'binary-file',
  'row-too-long',
];

type Start = Partial<Pick<WorkedExample, 'task' | 'models' | 'tour' | 'surfaceMode'>>;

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

/** Shows the first rows of a table for as long as the engine is reading the rest. */
function read(file: NewRows, first: FirstWork): Promise<Outcome<OpenedFile>> {
  const { name } = file.source;
  if (isProject(name)) return busy.during('open', `Opening ${name}`, () => engine().open(file, first));
  let isRead = false;
  void engine()
    .firstRows(file)
    .then((grid) => isRead || (busy.firstRows = grid));
  return busy
    .during('open', `Reading ${name}`, () => engine().open(file, first))
    .finally(() => {
      isRead = true;
      busy.firstRows = null;
    });
}

function beginAfresh({ work, table, results, stamp }: OpenedFile, source: Source): void {
  const isTable = !isProject(source.name);
  recovery.release();
  replacing.proposal = null;
  // Screens are drawn anew for another source, which another sheet of the same workbook is not.
  session.replace({ table, work: isTable ? { ...work, source } : work });
  session.history.clear();
  project.begin(isTable ? null : source, session.work, isTable ? null : results, stamp);
  resetPlace();
  tour.end();
}

/** The ranking may take a moment, and gives way to an edit or a click in the meantime. */
async function selectChosenModel(): Promise<void> {
  place.model = session.work.predictor ?? null;
  const best = await attempt(() => ask('bestModel', {}));
  if (best.ok) place.model ??= best.value.value;
}

/** Opens a table or a project in place of what is open, and of any file that is still being opened. */
export async function openSource(
  source: Source,
  reading: ReadingOptions = {},
  start: Start = {},
  show: (screen: Screen) => void = showLater(),
): Promise<void> {
  if (!(await project.mayLeave())) return;
  notices.outdate();
  const models: Model[] = [];
  for (const model of start.models ?? FIRST_MODELS) models.push(createModel(model, models));
  const paper = /-(US|CA|MX)$/.test(navigator.language) ? 'Letter' : 'A4';

  const outcome = await read({ source, reading }, { task: start.task, models, paper });
  if (!outcome.ok) {
    const { problem } = outcome;
    if (problem.code !== 'cancelled') notices.fail(problem.message, waysOut(problem, source, reading));
    return;
  }
  beginAfresh(outcome.value, source);
  if (start.surfaceMode) Object.assign(place, { surfaceModel: models[0].id, surfaceMode: start.surfaceMode });
  if (start.tour) tour.begin(start.tour, show);
  else show(isProject(source.name) ? 'models' : 'data');
  if (isProject(source.name)) void selectChosenModel();
}

/** A table with the columns of one that has been worked on may be next month's, and is offered that work first. */
export async function openOrOffer(source: Source, reading: ReadingOptions = {}): Promise<void> {
  const isWorkedOn = session.opened !== null && (project.file !== null || project.unsaved);
  const mayReplace = isWorkedOn && !isProject(source.name) && !busy.has('open', 'recover');
  if (mayReplace && (await replacing.offer(source, () => void openSource(source, reading)))) return;
  await openSource(source, reading);
}

export async function openPasted(text: string): Promise<void> {
  if (!text.trim().includes('\n'))
    return notices.fail(
      'The clipboard holds no rows. Copy a block of cells, with its header, from a spreadsheet.',
    );
  const pasted = await window.sepal.call('pastedSource', text);
  if (!pasted.ok) return notices.report(pasted.problem);
  await openOrOffer(pasted.value, text.includes('\t') ? { separator: '\t' } : {});
}

export async function openChosen(): Promise<void> {
  const source = await window.sepal.call('chooseSource', 'table or project');
  if (source) await openOrOffer(source);
}

/** A table that is dropped on the Predict screen holds rows to predict. */
export async function openDropped(file: File): Promise<void> {
  const source = await window.sepal.droppedSource(file);
  if (!source) notices.fail('That is not a file on this computer. Save it first, then drop it here.');
  else if (place.screen === 'predict' && session.opened && !isProject(source.name)) await predictFile(source);
  else await openOrOffer(source);
}

export async function openExample({ file, ...start }: Pick<WorkedExample, 'file'> & Start): Promise<void> {
  const show = showLater();
  await openSource(await window.sepal.call('exampleSource', file), {}, start, show);
}
