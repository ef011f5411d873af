import { createBirpc, type BirpcReturn } from 'birpc';
import { z } from 'zod';
import { explain } from '../core/problem';
import { RPC_OPTIONS } from './rpc-options';
import { checked, text, warningSchema, type Replies } from './schemas/common';

export type Channel<Remote extends object> = BirpcReturn<Remote, object>;

interface ChannelOptions<Remote> {
  post: (message: unknown) => void;
  on: (listener: (message: unknown) => void) => unknown;
  /** What the other side may call. */
  serves: object;
  /** The calls that have no reply. */
  events?: (keyof Remote)[];
  /** For the replies that are checked. */
  replies?: Partial<Replies<Remote>>;
}

/** birpc's messages: a question with its method and arguments, or the result or error for the question `i`. */
const envelope = z.discriminatedUnion('t', [
  z.object({ t: z.literal('q'), i: text.optional(), m: text, a: z.array(z.unknown()) }),
  z.object({ t: z.literal('s'), i: text, r: z.unknown().optional(), e: warningSchema.optional() }),
]);
const addressed = z.object({ t: z.unknown().optional(), i: text });

/** Calls between two processes. A malformed message is dropped, and the call that it names, if any, fails. */
export function openChannel<Remote extends object>({
  post,
  on,
  serves,
  events,
  replies = {},
}: ChannelOptions<Remote>): Channel<Remote> {
  const schemas = new Map(Object.entries<z.ZodType | undefined>(replies));
  const functions = new Map(Object.entries(serves));

  function admit(message: unknown, deliver: (message: unknown) => void): void {
    const { data: sound } = envelope.safeParse(message);
    if (sound) return deliver(sound);
    const { data: address } = addressed.safeParse(message);
    if (!address) return;
    const failure = { t: 's', i: address.i, e: explain('A message between processes is malformed.') };
    (address.t === 'q' ? post : deliver)(failure);
  }

  return createBirpc<Remote, object>(
    {},
    {
      ...RPC_OPTIONS,
      post,
      on: (deliver) => void on((message) => admit(message, deliver)),
      // A plain object would also answer to names such as `constructor`.
      resolver: (name) => functions.get(name) as (...args: unknown[]) => unknown,
      eventNames: events,
      async onRequest(request, send) {
        checked(schemas.get(request.m) ?? z.unknown(), await send(request), `The reply to ${request.m}`);
      },
    },
  );
}
