import { type BirpcReturn, createBirpc } from 'birpc';
import type { MessagePortMain } from 'electron';
import { ENGINE_CALLS, validated } from '@shared/calls';
import type { EngineApi, EngineEvents, PathApi } from '@shared/protocol';
import { engineApi } from './api';
import { Pool } from './pool';
import { SessionFolder } from './session-folder';
import { Workspace } from './workspace';

const script = new URL('./worker.js', import.meta.url);
const pools = { quick: new Pool(script), slow: new Pool(script) };
let window: BirpcReturn<EngineEvents, EngineApi> | null = null;

/** A message with a port is main connecting a window; any other belongs to main's own calls. */
const main = createBirpc<PathApi>(
  {},
  {
    post: (message) => process.parentPort.postMessage(message),
    on: (listener) =>
      process.parentPort.on('message', ({ data, ports }) =>
        ports.length > 0 ? connect(ports[0]) : listener(data),
      ),
    timeout: -1,
  },
);

const space = new Workspace(
  pools,
  new SessionFolder(process.argv[2], pools.slow),
  (source, access) => main.pathOf(source, access),
  {
    status: (status) => void window?.status(status),
    fileProgress: (share) => void window?.fileProgress(share),
  },
);

const engine = validated(engineApi(space), ENGINE_CALLS);

function connect(port: MessagePortMain): void {
  window?.$close();
  window = createBirpc<EngineEvents, EngineApi>(engine, {
    post: (message) => port.postMessage(message),
    on: (listener) => port.on('message', ({ data }) => listener(data)),
    eventNames: ['status', 'fileProgress'],

    timeout: -1,
  });
  port.start();
}

pools.quick.warmUp();
