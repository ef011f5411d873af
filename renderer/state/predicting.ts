import type { Source } from '@shared/core/work/work';
import type { NewRows } from '@shared/queries/schemas/engine';
import { notices } from './notices.svelte';
import { place } from './place.svelte';
import { ask } from './query.svelte';
import { session } from './session.svelte';

/** The model that predicts a file becomes the chosen one, or another would take over whenever it ranked best. */
export async function predictFile(source: Source): Promise<void> {
  const predictor = (await ask('predictingModel', {})).value?.id;
  if (predictor && predictor !== session.work.predictor) session.edit({ predictor });
  place.listed = { source, reading: {} };
}

/** Takes the file as it is now, in place of the copy that was kept. */
export async function reloadFile({ source, reading }: NewRows): Promise<void> {
  const renewed = await window.sepal.call('renewSource', { ...source });
  if (renewed.ok) place.listed = { source: renewed.value, reading };
  else notices.report(renewed.problem);
}
