import { untrack } from 'svelte';
import { isCancellation, reportFault } from './faults';

export interface Query<Value> {
  /** The last answer, which stays while the next is on its way. */
  readonly value: Value | null;
  /** Whether `value` answers the present question. */
  readonly fresh: boolean;
}

/**
 * Asks the engine again whenever `key` changes, one question at a time, so that a drag builds no backlog.
 * A null key asks nothing. Call it while a component is being set up.
 */
export function query<Value>(key: () => string | null, ask: () => Promise<Value | null>): Query<Value> {
  const wanted = $derived(key());
  let answer = $state.raw<{ key: string; value: Value } | null>(null);
  let asking = false;
  let alive = true;

  async function refresh(): Promise<void> {
    const asked = alive ? wanted : null;
    if (asking || asked === null || answer?.key === asked) return;
    asking = true;
    let isCancelled = false;
    try {
      const value = await ask();
      if (value !== null) answer = { key: asked, value };
    } catch (error) {
      isCancelled = isCancellation(error);
      if (alive && wanted === asked) reportFault(error, [{ label: 'Try again', run: () => void refresh() }]);
    } finally {
      asking = false;
    }
    // An edit that cancelled the question may have been undone since.
    if (alive && (wanted !== asked || isCancelled)) await refresh();
  }

  $effect(() => {
    if (wanted !== null) void untrack(refresh);
  });
  $effect(() => () => (alive = false));

  return {
    get value() {
      return answer?.value ?? null;
    },
    get fresh() {
      return answer !== null && answer.key === wanted;
    },
  };
}
