import { openChannel, type Channel } from '@shared/queries/channel';
import { CHANNELS, type EngineApi, type WindowApi } from '@shared/queries/protocol';

/** Rejects the calls that an engine died without answering. */
export class EngineStopped extends Error {}

let connection: Channel<EngineApi> | null = null;

export function engine(): Channel<EngineApi> {
  if (!connection) throw new EngineStopped();
  return connection;
}

/** `onConnect` is called at the start, and again with `true` each time that the engine has been restarted. */
export function connectEngine(serves: WindowApi, onConnect: (restarted: boolean) => void): void {
  window.addEventListener('message', ({ source, data, ports: [port] }) => {
    if (source !== window || data !== CHANNELS.enginePort || !port) return;
    const restarted = connection !== null;
    connection?.$close(new EngineStopped());
    const channel = openChannel<EngineApi>({
      post: (message) => port.postMessage(message),
      on: (listener) => (port.onmessage = (event) => listener(event.data)),
      serves,
    });
    // Nothing tells which call such a message answered.
    port.onmessageerror = () => channel.$rejectPendingCalls();
    connection = channel;
    onConnect(restarted);
  });
  window.sepal.connectEngine();
}
