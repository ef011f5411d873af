import { quoteList } from '@shared/core/format';
import type { WindowApi } from '@shared/queries/protocol';
import { busy } from './busy.svelte';
import { connectEngine, engine } from './engine';
import { reportFaults } from './faults';
import { notices } from './notices.svelte';
import { show } from './place.svelte';
import { project } from './project.svelte';
import { adoptTable } from './recipe';
import { announceRecoveryFailure } from './recovery-failure';
import { recovery } from './recovery.svelte';
import { session } from './session.svelte';
import { timeLeft } from './time-left.svelte';
import { watchTyping } from './typing';

function announceRestart(during: string): void {
  notices.fail(`The engine stopped${during}, and has been started again. Your work is as you left it.`);
}

/** After this page or the whole app was started anew. Answers whether a crash of the app left the work behind. */
async function holdKept(): Promise<boolean> {
  const kept = await window.sepal.call('keptWork');
  if (!kept) return false;
  recovery.hold(kept.work);
  project.begin(kept.project, kept.unsaved ? null : kept.work, null, kept.stamp);
  show('models');
  return kept.recovered;
}

/** Takes the work up with an engine that has just been connected. */
async function resume(restarted: boolean, leftBehind: Promise<boolean>): Promise<void> {
  const { label } = busy;
  if (restarted) {
    announceRestart(label ? ` during “${label}”` : '');
    if (session.opened) recovery.hold(session.work);
  }
  session.catalogue = await engine().catalogue();
  const isNews = (await leftBehind) && !restarted;
  // An engine that died reading the table would die at it again.
  const interrupted = recovery.problem ? [] : await recovery.read();
  if (restarted && !label && interrupted.length > 0)
    announceRestart(` while fitting ${quoteList(interrupted)}`);
  if (isNews && session.opened)
    notices.show({ tone: 'good', message: 'Sepal did not close properly. Your work has been recovered.' });
  session.ready = true;
  await window.sepal.call('ready');
}

export function start(): void {
  reportFaults();
  watchTyping();
  const leftBehind = holdKept();
  const events: WindowApi = {
    status(status) {
      session.status = status;
      timeLeft.follow(status);
    },
    fileProgress: (share) => void (busy.share = share),
    recoveryFailed: announceRecoveryFailure,
    adopt: adoptTable,
  };
  connectEngine(events, (restarted) => void resume(restarted, leftBehind));
  const work = $derived(project.work);
  const unsaved = $derived(project.unsaved);
  $effect.root(() => {
    $effect(() => {
      if (session.ready)
        void window.sepal.call(
          'keepWork',
          work && { work, unsaved, project: project.file, stamp: project.stamp },
        );
    });
  });
}
