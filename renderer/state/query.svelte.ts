import { untrack } from 'svelte';
import type { Answer } from '@shared/queries/query';
import type { ArgsOf, QueryName, ValueOf } from '@shared/queries/registry';
import { busy } from './busy.svelte';
import { engine } from './engine';
import { isCancellation, reportFault } from './faults';
import { session } from './session.svelte';

/** Asks the engine once. */
export function ask<Name extends QueryName>(name: Name, args: ArgsOf<Name>): Promise<Answer<ValueOf<Name>>> {
  return engine().ask(name, args) as Promise<Answer<ValueOf<Name>>>;
}

interface LiveQuery<Value> {
  /** The last answer that was not null, which stays while the next is on its way. */
  readonly value: Value | null;
  /** Whether `value` is still true of what it describes, although it may not be the latest. */
  readonly valid: boolean;
  /** Whether `value` answers the present question about the present work. */
  readonly fresh: boolean;
}

/**
 * Keeps the answer to a query up to date. It asks again when the arguments change, or a status lacks a key that
 * the answer came with: one question at a time, so that a drag builds no backlog. Null arguments ask nothing.
 * Call it while a component is being set up.
 */
export function query<Name extends QueryName>(
  name: Name,
  args: () => ArgsOf<Name> | null,
  busyLabel?: () => string,
): LiveQuery<ValueOf<Name>> {
  const wanted = $derived(JSON.stringify(args()));
  let answer = $state.raw<(Answer<ValueOf<Name>> & { asked: string }) | null>(null);
  let value = $state.raw<ValueOf<Name> | null>(null);
  const holds = $derived(answer?.asked === wanted && session.areCurrent(answer.needs));
  const isLatest = $derived(holds && session.inStep && session.areCurrent(answer?.follows ?? []));
  const question = $derived(
    wanted !== 'null' && session.inStep && !isLatest ? `${wanted} ${session.status?.keys.join()}` : null,
  );
  let isAsking = $state(false);
  /** A question that failed is not asked again until something changes. */
  let failed = $state<string | null>(null);
  let isAlive = true;

  async function refresh(): Promise<void> {
    const [asked, sent] = [wanted, question];
    const send = (): Promise<Answer<ValueOf<Name>>> => ask(name, JSON.parse(asked) as ArgsOf<Name>);
    isAsking = true;
    try {
      answer = { ...(await (busyLabel ? busy.during('predict', busyLabel(), send) : send())), asked };
      value = answer.value ?? value;
    } catch (error) {
      // An edit that cancelled the question may have been undone since.
      if (!isAlive || isCancellation(error)) return;
      failed = sent;
      if (wanted === asked) reportFault(error, [{ label: 'Try again', run: () => (failed = null) }]);
    } finally {
      isAsking = false;
    }
  }

  $effect(() => {
    if (question !== null && question !== failed && !isAsking) void untrack(refresh);
  });
  $effect(() => () => (isAlive = false));

  return {
    get value() {
      return value;
    },
    get valid() {
      return holds && answer?.value === value;
    },
    get fresh() {
      return isLatest && answer?.value === value;
    },
  };
}
