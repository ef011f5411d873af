import type { ModelRecipe, WorkedExample } from '@shared/examples';
import type { Warning } from '@shared/problem';
import type { Screen } from '@shared/protocol';
import type { ReadingOptions } from '@shared/table/reading';

import type { Task } from '@shared/task/task';
import type { Model, Recipe, Source, Work } from '@shared/work';
import { applyRemedy, createModel } from './models';
import { type NoticeAction, notices } from './notices.svelte';
import { place, showLater } from './place.svelte';
import { session } from './session.svelte';

const FIRST_MODELS: ModelRecipe[] = [{ kind: 'logistic' }, { kind: 'ascent' }];

/** The answers to each question that a file can leave open. */
export const ANSWERS: Record<string, [label: string, answer: ReadingOptions][] | undefined> = {
  'ambiguous-decimal': [
    ['The comma is the decimal mark', { decimal: ',' }],
    ['The point is the decimal mark', { decimal: '.' }],
  ],
  'ambiguous-date': [
    ['Day first', { dateOrder: 'dmy' }],
    ['Month first', { dateOrder: 'mdy' }],
  ],
};

type Start = Partial<Pick<WorkedExample, 'task' | 'models' | 'tip' | 'surfaceMode'>>;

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

function freshWork(recipe: Recipe, task: Task, start: Start): Work {
  const models: Model[] = [];
  for (const model of start.models ?? FIRST_MODELS) models.push(createModel(model, models));
  const title = `Classification of ${recipe.source.name.replace(/\.[^.]+$/, '')}`;
  const paper = /-(US|CA|MX)$/.test(navigator.language) ? 'Letter' : 'A4';
  return {
    ...recipe,
    task: { ...task, ...start.task },
    models,
    report: { title, author: '', notes: '', paper },
  };
}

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

function showTip({ message, remedy }: NonNullable<Start['tip']>): void {
  notices.show({ tone: 'note', message, actions: [{ label: remedy.label, run: () => applyRemedy(remedy) }] });
}

export async function openSource(
  source: Source,
  reading: ReadingOptions = {},
  start: Start = {},
  show: (screen: Screen) => void = showLater(),
): Promise<void> {
  notices.clear();
  const recipe = { source, reading, steps: [] };
  const problem = await session.open(recipe, null, (task) => freshWork(recipe, task, start));
  if (problem)
    return problem.code === 'cancelled'
      ? undefined
      : notices.fail(problem.message, waysOut(problem, source, reading));
  const surfaceModel = start.surfaceMode && session.opened?.work.models[0].id;
  Object.assign(place, {
    resultTab: 'Overview',
    paired: [],
    surfaceModel: surfaceModel ?? null,
    surfaceMode: start.surfaceMode ?? 'follow',
  });
  show(start.models ? 'models' : 'data');
  if (start.tip) showTip(start.tip);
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
  const source = await window.sepal.call('chooseTable');
  if (source) await openSource(source);
}

export async function openDropped(file: File): Promise<void> {
  const source = await window.sepal.droppedSource(file);
  if (source) await openSource(source);
  else notices.fail('That is not a file on this computer. Save it first, then drop it here.');
}

export async function openExample({ file, ...start }: Pick<WorkedExample, 'file'> & Start): Promise<void> {
  const show = showLater();
  await openSource(await window.sepal.call('exampleSource', file), {}, start, show);
}
