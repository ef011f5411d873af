import { type BirpcReturn, createBirpc } from 'birpc';
import { ENGINE_EVENTS, validated } from '@shared/calls';
import { CHANNELS, type EngineApi, type EngineEvents } from '@shared/protocol';

type Connection = BirpcReturn<EngineApi, EngineEvents>;

/** Rejects the calls that an engine died without answering. */
export class EngineStopped extends Error {}

let connection: Connection | null = null;

export function engine(): Connection {
  if (!connection) throw new EngineStopped();
  return connection;
}

/** `onConnect` is called at the start, and again with `true` each time that the engine has been restarted. */
export function connectEngine(events: EngineEvents, onConnect: (restarted: boolean) => void): void {
  window.addEventListener('message', ({ source, data, ports: [port] }) => {
    if (source !== window || data !== CHANNELS.enginePort) return;
    const restarted = connection !== null;
    connection?.$close(new EngineStopped());
    connection = createBirpc<EngineApi, EngineEvents>(validated(events, ENGINE_EVENTS), {
      post: (message) => port.postMessage(message),
      on: (listener) => (port.onmessage = (event) => listener(event.data)),
      timeout: -1,
    });
    onConnect(restarted);
  });
  window.sepal.connectEngine();
}
