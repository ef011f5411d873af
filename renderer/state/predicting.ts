import type { Recalibration } from '@shared/core/work/recalibration';
import type { Model, Source } from '@shared/core/work/work';
import { recalibratedName } from '@shared/present/model-names';
import type { NewRows } from '@shared/queries/schemas/engine';
import { createModel } from './models';
import { notices } from './notices.svelte';
import { place, show } from './place.svelte';
import { ask } from './query.svelte';
import { session } from './session.svelte';

/** The model that predicts a file becomes the chosen one, or another would take over whenever it ranked best. */
export async function predictFile(source: Source): Promise<void> {
  const predictor = (await ask('predictingModel', {})).value?.id;
  if (predictor && predictor !== session.work.predictor) session.edit({ predictor });
  place.listed = { source, reading: {} };
  place.fileTab = 'List';
}

/** Takes the file as it is now, in place of the copy that was kept. */
export async function reloadFile({ source, reading }: NewRows): Promise<void> {
  const renewed = await window.sepal.call('renewSource', { ...source });
  if (renewed.ok) place.listed = { source: renewed.value, reading };
  else notices.report(renewed.problem);
}

/** Reading it first makes the engine keep its own copy, so that the work never names a file that it cannot save. */
export async function keepAsTestTable(test: NewRows): Promise<void> {
  const { source } = session.work;
  const { value: read } = await ask('furtherFile', { file: test });
  if (read?.ok === false) notices.report(read.problem);
  else if (session.opened?.work.source === source) {
    session.edit({ test });
    place.compareTab = 'Test table';
  }
}

export function removeTestTable(): void {
  session.edit({ test: undefined });
}

export function showTestTable(test: NewRows): void {
  Object.assign(place, { listed: test, fileTab: 'Scores' });
  show('predict');
}

/** The copy becomes the chosen model. */
export function addRecalibrated(model: Model, recalibration: Recalibration): void {
  const { models } = session.work;
  const name = recalibratedName(model.name);
  const added = { ...createModel({ ...model, name }, models), settings: model.settings, recalibration };
  session.edit({ models: [...models, added], predictor: added.id });
}
