import { ENGINE_EVENTS, validated } from '@shared/queries/calls';
import { type Channel, openChannel } from '@shared/queries/channel';
import { CHANNELS, type EngineApi, type EngineEvents } from '@shared/queries/protocol';
import { ENGINE_REPLIES } from '@shared/queries/schemas/engine';

/** Rejects the calls that an engine died without answering. */
export class EngineStopped extends Error {}

let connection: Channel<EngineApi> | null = null;

export function engine(): Channel<EngineApi> {
  if (!connection) throw new EngineStopped();
  return connection;
}

/** `onConnect` is called at the start, and again with `true` each time that the engine has been restarted. */
export function connectEngine(events: EngineEvents, onConnect: (restarted: boolean) => void): void {
  window.addEventListener('message', ({ source, data, ports: [port] }) => {
    if (source !== window || data !== CHANNELS.enginePort || !port) return;
    const restarted = connection !== null;
    connection?.$close(new EngineStopped());
    const channel = openChannel<EngineApi>({
      post: (message) => port.postMessage(message),
      on: (listener) => (port.onmessage = (event) => listener(event.data)),
      serves: validated(events, ENGINE_EVENTS),
      replies: ENGINE_REPLIES,
    });
    // Nothing tells which call such a message answered.
    port.onmessageerror = () => channel.$rejectPendingCalls();
    connection = channel;
    onConnect(restarted);
  });
  window.sepal.connectEngine();
}
