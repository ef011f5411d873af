import type { Source } from '@shared/core/work/work';
import { notices } from './notices.svelte';

/** Asks where to save. Null where the user cancelled, or has been told why that place will not do. */
export async function chooseTarget(
  title: string,
  type: 'csv' | 'xlsx' | 'sql' | 'sepal',
): Promise<Source | null> {
  const outcome = await window.sepal.call('chooseTarget', title, type);
  if (!outcome.ok) notices.report(outcome.problem);
  return outcome.ok ? outcome.value : null;
}
