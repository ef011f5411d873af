import type { ModelRecipe, WorkedExample } from '@shared/examples';
import type { Screen } from '@shared/protocol';
import type { ReadingOptions } from '@shared/table/reading';

import type { Model, Source, Work } from '@shared/work';
import { engine } from './engine';
import { applyRemedy, createModel } from './models';
import { notices } from './notices.svelte';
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

type Start = Partial<Pick<WorkedExample, 'task' | 'models' | 'tip'>>;

async function freshWork(source: Source, reading: ReadingOptions, start: Start): Promise<Work> {
  const models: Model[] = [];
  for (const recipe of start.models ?? FIRST_MODELS) models.push(createModel(recipe, models));
  const title = `Classification of ${source.name.replace(/\.[^.]+$/, '')}`;
  const paper = /-(US|CA|MX)$/.test(navigator.language) ? 'Letter' : 'A4';
  const task = { ...(await engine().suggestTask(null)), ...start.task };
  return { source, reading, task, models, report: { title, author: '', notes: '', paper } };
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
  const problem = await session.open(source, reading, () => freshWork(source, reading, start));
  if (!problem) {
    place.resultTab = 'Overview';
    show(start.models ? 'models' : 'data');
    if (start.tip) showTip(start.tip);
  } else if (problem.code !== 'cancelled') {
    const actions = ANSWERS[problem.code]?.map(([label, answer]) => ({
      label,
      run: () => void openSource(source, { ...reading, ...answer }),
    }));
    notices.fail(problem.message, actions);
  }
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
