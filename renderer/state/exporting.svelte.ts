import { quoteList } from '@shared/core/format';
import type { Source } from '@shared/core/work/work';
import type { ReportSnapshot } from '@shared/present/report/snapshot';
import type { Export } from '@shared/queries/schemas/engine';
import { hasTarget } from '@shared/task/suggest';
import { busy } from './busy.svelte';
import { engine } from './engine';
import { isCancellation } from './faults';
import { notices } from './notices.svelte';
import { show } from './place.svelte';
import { ask } from './query.svelte';
import { session } from './session.svelte';
import { chooseTarget } from './target';

export const exporting = $state({ stage: null as 'waiting' | 'printing' | null });

function fitsSettled(): Promise<void> {
  return new Promise((resolve) => {
    const stop = $effect.root(() => {
      $effect(() => {
        const pending =
          !session.inStep ||
          session.status?.task.checking ||
          session.status?.models.some(({ state }) => state.is === 'fitting');
        if (pending && exporting.stage === 'waiting') return;
        resolve();
        queueMicrotask(() => stop());
      });
    });
  });
}

/** Null where another file has been opened meanwhile. */
async function settledSnapshot(source: Source): Promise<ReportSnapshot | null> {
  exporting.stage = 'waiting';
  await fitsSettled();
  if (session.opened?.work.source !== source) return null;
  exporting.stage = 'printing';
  return ask('report', {})
    .then(({ value }) => value)
    .catch((error: unknown) => {
      // An edit has outdated one of the results.
      if (isCancellation(error)) return settledSnapshot(source);
      throw error;
    });
}

function whyNoModel(): string {
  const { models, report } = session.work;
  const fitted = models.filter(({ id }) => session.stateOf(id)?.is === 'done');
  const isUnticked = (fitted.length > 0 ? fitted : models).some(({ id }) => report.without.includes(id));
  return isUnticked
    ? 'The report has no model in it. Tick one on the Report screen.'
    : 'No model has a current result to report. Fit one on the Models screen.';
}

/** The message goes at the next edit or result, which may have met it. */
function refuse(message: string): void {
  const [revision, results] = [session.revision, session.doneKeys.length];
  notices.show({
    tone: 'danger',
    message,
    holds: () => session.revision === revision && session.doneKeys.length === results,
  });
}

/** Waits for the fits that are running, since only current results are reported. Asking again ends the wait. */
export async function exportPdf(): Promise<void> {
  if (exporting.stage) return void (exporting.stage = 'printing');
  if (!session.opened) return notices.fail('Open a table first: there is nothing to report yet.');
  if (!hasTarget(session.work.task))
    return notices.show({
      tone: 'note',
      message: 'Choose what to predict first: there is nothing to report yet.',
      holds: () => session.opened !== null && !hasTarget(session.work.task),
      actions: [{ label: 'Choose the target', run: () => show('data') }],
    });
  try {
    const snapshot = await settledSnapshot(session.work.source);
    if (!snapshot) return;
    if (snapshot.models.length === 0) return refuse(snapshot.taskSummary.problem?.message ?? whyNoModel());
    const without =
      snapshot.unfitted.length > 0 ? `, without the unfitted ${quoteList(snapshot.unfitted)}` : '';
    notices.saved(await window.sepal.call('exportPdf', snapshot), without);
  } finally {
    exporting.stage = null;
  }
}

export async function exportTable(
  wanted: Export,
  title: string,
  type: 'csv' | 'xlsx' | 'sql',
): Promise<void> {
  const target = await chooseTarget(title, type);
  if (!target) return;
  notices.saved(
    await busy.during('export', `Saving ${target.name}`, () => engine().exportTable(wanted, target)),
  );
}

/** Menu items that export a table in either format. */
export function exportItems(
  wanted: Export,
  label: string,
  title: string,
): { label: string; run: () => void }[] {
  return [
    { label: `${label} as CSV…`, run: () => void exportTable(wanted, title, 'csv') },
    { label: `${label} for Excel…`, run: () => void exportTable(wanted, title, 'xlsx') },
  ];
}
