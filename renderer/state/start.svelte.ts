import { quoteList } from '@shared/core/format';
import type { ModelStatus, Status } from '@shared/queries/protocol';
import { busy } from './busy.svelte';
import { connectEngine, engine } from './engine';
import { reportFaults } from './faults';
import { notices } from './notices.svelte';
import { show } from './place.svelte';
import { project } from './project.svelte';
import { recovery } from './recovery.svelte';
import { session } from './session.svelte';
import { TURN_KINDS, turns } from './turns.svelte';
import { watchTyping } from './typing';

const DIED_READING = {
  code: 'engine-died',
  message: 'The engine stopped while reading it. It may be too large for this computer’s memory.',
};

/** As the last engine that held the table left them. */
let lastModels: ModelStatus[] = [];

/** Tells the user what the engine died in. */
function ownUp(): void {
  const interrupted = lastModels.filter(
    ({ state, overlaying }) => state.is === 'fitting' || overlaying.length > 0,
  );
  const names = project.work?.models
    .filter(({ id }) => interrupted.some((model) => model.id === id))
    .map(({ name }) => name);
  const job = busy.label
    ? ` during “${busy.label}”`
    : names?.length
      ? ` while fitting ${quoteList(names)}`
      : '';
  notices.fail(`The engine stopped${job}, and has been started again. Your work is as you left it.`);
}

/** Sees that no fit which an engine died in is retried by itself. */
function blame(): Promise<void> {
  const suspects = lastModels.filter(
    ({ state }) => state.is === 'fitting' || (state.is === 'failed' && state.problem.code === 'engine-died'),
  );
  return engine().blame(
    suspects.map(({ key }) => key),
    lastModels.flatMap(({ overlaying }) => overlaying),
  );
}

/** After this page or the whole app was started anew. Answers whether a crash of the app left the work behind. */
async function holdKept(): Promise<boolean> {
  const kept = await window.sepal.call('keptWork');
  if (!kept) return false;
  recovery.hold(kept.work);
  project.begin(kept.project, kept.unsaved ? null : kept.work, null);
  show('models');
  return kept.recovered;
}

/** Takes the work up with an engine that has just been connected. */
async function resume(restarted: boolean, leftBehind: Promise<boolean>): Promise<void> {
  // An engine that dies reading the table would die at it again.
  if (turns.has('recover')) recovery.problem = DIED_READING;
  if (restarted) {
    lastModels = session.status?.models ?? lastModels;
    ownUp();
    if (session.opened) recovery.hold(session.work);
    await Promise.all([turns.stop(...TURN_KINDS), blame()]);
  }
  session.catalogue = await engine().catalogue();
  const isNews = (await leftBehind) && !restarted;
  if (!recovery.problem) await recovery.read();
  if (isNews && session.opened)
    notices.show({ tone: 'good', message: 'Sepal did not close properly. Your work has been recovered.' });
  session.ready = true;
  await window.sepal.call('ready');
}

export function start(): void {
  reportFaults();
  watchTyping();
  const leftBehind = holdKept();
  const events = {
    status: (status: Status) => void (session.status = status),
    fileProgress: (share: number) => void (busy.share = share),
  };
  connectEngine(events, (restarted) => void resume(restarted, leftBehind));
  const work = $derived(project.work);
  const unsaved = $derived(project.unsaved);
  $effect.root(() => {
    $effect(() => {
      if (session.ready) void window.sepal.call('keepWork', work && { work, unsaved, project: project.file });
    });
  });
}
