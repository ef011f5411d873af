import { explain, Problem } from '@shared/core/problem';
import { EngineStopped } from './engine';
import { type NoticeAction, notices } from './notices.svelte';

/** Whether a call was given up because the work had moved on, or the user had cancelled it. */
export function isCancellation(error: unknown): boolean {
  return error instanceof Problem && error.code === 'cancelled';
}

/** A stopped engine is announced once, on its restart, for all the calls that went unanswered. */
export function reportFault(error: unknown, actions?: NoticeAction[]): void {
  if (error instanceof EngineStopped || isCancellation(error)) return;
  const { code, message } = explain(error);
  if (code === 'internal') console.error(error);
  notices.fail(message, actions);
}

/** Whatever nothing else has caught reaches the user. */
export function reportFaults(): void {
  window.addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    reportFault(event.reason);
  });
  window.addEventListener('error', (event) => {
    // An event without an error is the browser's remark, such as that a resize was put off to the next frame.
    if (!event.error) return;
    event.preventDefault();
    reportFault(event.error);
  });
}
