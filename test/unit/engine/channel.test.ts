import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { Problem } from '@shared/core/problem';
import { validated } from '@shared/queries/calls';
import { openChannel } from '@shared/queries/channel';

/** A caller and a server of `double`. `meddle` may replace each message on its way. */
function connected(double, meddle = (message) => message) {
  const listeners = [];
  const end = (side) => ({
    on: (listener) => (listeners[side] = listener),
    post(message) {
      const copy = structuredClone(message);
      queueMicrotask(() => listeners[1 - side](meddle(copy)));
    },
  });
  const caller = openChannel({ ...end(0), serves: {}, replies: { double: z.number() } });
  openChannel({ ...end(1), serves: validated({ double }, { double: z.tuple([z.number()]) }), replies: {} });
  return { caller, listeners };
}

const double = (number) => 2 * number;

describe('a channel between processes', () => {
  test('drops what is no message, and goes on', async () => {
    const { caller, listeners } = connected(double);
    for (const junk of [null, undefined, 7, 'q', [], {}, { t: 'q' }, { t: 's' }, { t: 'x', i: 'unknown' }])
      for (const listener of listeners) listener(junk);
    expect(await caller.double(2)).toBe(4);
  });

  test.each([
    ['q', { a: 2 }, /malformed/],
    ['q', { m: null }, /malformed/],
    ['q', { a: ['2'] }, /The call of double is malformed at 0/],
    ['q', { m: 'constructor' }, /not found/],
    ['s', { t: 'x' }, /malformed/],
    ['s', { e: 'text' }, /malformed/],
    ['s', { r: '4' }, /The reply to double is malformed/],
  ])('fails the call whose %s message has %o', async (type, damage, message) => {
    const { caller } = connected(double, (sent) => (sent.t === type ? { ...sent, ...damage } : sent));
    await expect(caller.double(2)).rejects.toThrow(message);
  });

  test('fails a call whose arguments or reply cannot be cloned', async () => {
    const { caller } = connected(() => () => {});
    await expect(caller.double(2)).rejects.toThrow(/cloned/);
    await expect(caller.double(() => {})).rejects.toThrow(/cloned/);
  });

  test('keeps the code of a problem', async () => {
    const { caller } = connected(() => Promise.reject(new Problem('cancelled', 'Cancelled.')));
    await expect(caller.double(2)).rejects.toMatchObject({ code: 'cancelled', message: 'Cancelled.' });
  });
});
