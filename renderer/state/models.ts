import type { Remedy } from '@shared/core/problem';
import type { ModelRecipe } from '@shared/core/work/examples';
import { defaultSettings, type Settings } from '@shared/core/work/settings';
import { withTerm, type ModelTerm } from '@shared/core/work/term';
import type { Model } from '@shared/core/work/work';
import { freeName } from '@shared/present/model-names';
import { taskChangeOf } from '@shared/task/remedies';
import { engine } from './engine';
import { notices } from './notices.svelte';
import { place, show } from './place.svelte';
import { ask } from './query.svelte';
import { addStep, correctKind, correctReading } from './recipe';
import { session } from './session.svelte';

export function createModel(
  { kind, name, settings, without, terms, units, copyOf }: ModelRecipe,
  others: Model[],
): Model {
  const info = session.infoOf(kind);
  return {
    id: crypto.randomUUID(),
    name: freeName(name ?? info.label, others),
    kind,
    settings: { ...defaultSettings(info.settings), ...settings },
    overlay: [],
    ...(without && { without }),
    ...(terms && { terms }),
    ...(units && { units }),
    ...(copyOf && { copyOf }),
  };
}

function currentModels(): Model[] {
  return session.opened?.work.models ?? [];
}

export function addModel(recipe: ModelRecipe): void {
  const model = createModel(recipe, currentModels());
  session.edit({ models: [...currentModels(), model] });
  place.model = model.id;
}

/** The click asked for this fit, however slow it is. */
export function addAndFit(kind: string): void {
  const model = createModel({ kind }, currentModels());
  session.edit({ models: [...currentModels(), model] });
  void engine().fit(model.id);
}

export function editModel(id: string, change: Partial<Model>, gesture: string | null = null): void {
  session.edit(
    { models: currentModels().map((model) => (model.id === id ? { ...model, ...change } : model)) },
    gesture,
  );
}

/** Names stay distinct, since the report tells models apart by them. Answers with the name that it got. */
export function renameModel(model: Model, wanted: string): string {
  const name = freeName(
    wanted.trim() || model.name,
    currentModels().filter(({ id }) => id !== model.id),
  );
  if (name !== model.name) editModel(model.id, { name });
  return name;
}

export function changeSettings(model: Model, change: Settings, gesture: string | null = null): void {
  editModel(model.id, { settings: { ...model.settings, ...change } }, gesture);
}

export function addTerm(model: Model, term: ModelTerm): void {
  editModel(model.id, { terms: withTerm(model.terms ?? [], term) });
}

export function deleteModel(id: string): void {
  const index = currentModels().findIndex((model) => model.id === id);
  const models = currentModels().toSpliced(index, 1);
  session.edit({ models });
  place.model = models.at(Math.min(index, models.length - 1))?.id ?? null;
}

export function applyRemedy(remedy: Omit<Remedy, 'label'>, model?: Model): void {
  const { settings, term, step, kind, mergeCase } = remedy;
  const change = taskChangeOf(remedy, session.work.task);
  if (step) void addStep(step).then(notices.report);
  if (kind) void correctKind(kind.column, kind.kind);
  if (mergeCase) void correctReading({ mergeCase });
  if (Object.keys(change).length > 0) session.editTask(change);
  if (!model || !(settings || term)) return;
  if (settings) changeSettings(model, settings);
  if (term) addTerm(model, term);
  // The click asked for this fit, however slow it is.
  void engine().fit(model.id);
}

/** A fit expected to take longer shows its estimate, and waits for a click of its own. */
const COMPARED_SECONDS = 70;

/** Adds a model of each kind that fits the budget and that the work lacks, and fits all that can be fitted soon. */
export async function compareModels(): Promise<void> {
  show('compare');
  const { value: budget } = await ask('budget', {});
  const models = [...currentModels()];
  for (const id of budget?.models ?? []) {
    if (!models.some(({ kind }) => kind === id)) models.push(createModel({ kind: id }, models));
  }
  if (models.length > currentModels().length) session.edit({ models });
  void engine().fitAll(COMPARED_SECONDS);
}
