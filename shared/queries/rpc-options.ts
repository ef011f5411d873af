import { explain, Problem, type Warning } from '../core/problem';

/** For every birpc connection, between threads or processes. `e` is the error of a reply. */
export const RPC_OPTIONS = {
  timeout: -1,
  // A thrown error would lose its code on the way, or not be cloned at all.
  serialize: (message: { e?: unknown }): object =>
    message.e ? { ...message, e: explain(message.e) } : message,
  deserialize: ({ e, ...message }: { e?: Warning }): object =>
    e ? { ...message, e: new Problem(e.code, e.message, e.remedy) } : message,
  // Only a reply that could not be sent comes with a name. Unless that is handled, its caller waits for ever.
  onGeneralError: (_error: Error, name?: string): boolean => name !== undefined,
};
