import { quoteList } from '@shared/format';
import type { Status } from '@shared/protocol';
import { busy } from './busy.svelte';
import { connectEngine, engine, EngineStopped } from './engine';
import { notices } from './notices.svelte';
import { show } from './place.svelte';
import { project } from './project.svelte';
import { session } from './session.svelte';

/** Whether the work is being read again. An engine that dies then would die at it again. */
let resuming = false;

/** Tells the user what the engine died in, and sees that it is not retried by itself. */
async function ownUp(): Promise<void> {
  const interrupted = session.status?.models.filter(({ state }) => state.is === 'fitting') ?? [];
  const names =
    session.opened?.work.models
      .filter(({ id }) => interrupted.some((model) => model.id === id))
      .map(({ name }) => name) ?? [];
  const job = busy.current
    ? ` during “${busy.current.label}”`
    : names.length > 0
      ? ` while fitting ${quoteList(names)}`
      : '';
  const rest = resuming
    ? 'The table may be too large for this computer’s memory.'
    : 'Your work is as you left it.';
  notices.fail(`The engine stopped${job}, and has been started again. ${rest}`);
  session.status = null;
  await engine().blame(interrupted.map(({ key }) => key));
}

async function takeUpKept(): Promise<void> {
  const kept = await window.sepal.call('keptWork');
  if (!kept) return;
  if (!(await session.reopen(kept.work))) {
    return notices.fail(
      `The work on ${quoteList([kept.work.source.name])} could not be recovered, because its table can no longer be read.`,
    );
  }
  project.begin(kept.project, kept.unsaved ? null : kept.work, null);
  show('models');
  if (kept.recovered)
    notices.show({ tone: 'good', message: 'Sepal did not close properly. Your work has been recovered.' });
}

/** Takes the work up again after the engine, this page or the whole app was started anew. */
async function resume(restarted: boolean): Promise<void> {
  if (restarted) await ownUp();
  session.catalogue = await engine().catalogue();
  if (resuming) {
    session.opened = null;
  } else {
    resuming = true;
    await (session.opened ? session.reopen(session.opened.work) : takeUpKept());
  }
  resuming = false;
  session.ready = true;
  await window.sepal.call('ready');
}

export function start(): void {
  // `resume` says what happened, once, for all the calls that went unanswered.
  window.addEventListener(
    'unhandledrejection',
    (event) => event.reason instanceof EngineStopped && event.preventDefault(),
  );
  const events = {
    status: (status: Status) => (session.status = status),
    fileProgress: (share: number) => busy.advance(share),
  };
  connectEngine(events, (restarted) => void resume(restarted));
  const work = $derived(session.opened?.work);
  const unsaved = $derived(project.unsaved);
  $effect.root(() => {
    $effect(() => {
      if (work && session.ready) void window.sepal.call('keepWork', { work, unsaved, project: project.file });
    });
  });
}
