import type { MessagePortMain } from 'electron';
import { ENGINE_CALLS, validated } from '@shared/queries/calls';
import { type Channel, openChannel } from '@shared/queries/channel';
import type { EngineEvents, PathApi } from '@shared/queries/protocol';
import { PATH_REPLIES } from '@shared/queries/schemas/main';
import { engineApi } from './api';
import { Pool } from './pool';
import { SessionFolder } from './session-folder';
import { Workspace } from './workspace';

const script = new URL('./worker.js', import.meta.url);
const pools = { quick: new Pool(script), slow: new Pool(script), side: new Pool(script) };
let window: Channel<EngineEvents> | null = null;

/** A message with a port is main connecting a window; any other belongs to main's own calls. */
const main = openChannel<PathApi>({
  post: (message) => process.parentPort.postMessage(message),
  on: (listener) =>
    process.parentPort.on('message', ({ data, ports }) =>
      ports.length > 0 ? connect(ports[0]) : listener(data),
    ),
  serves: {},
  replies: PATH_REPLIES,
});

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
  window = openChannel<EngineEvents>({
    post: (message) => port.postMessage(message),
    on: (listener) => port.on('message', ({ data }) => listener(data)),
    serves: engine,
    replies: { status: null, fileProgress: null },
  });
  port.start();
}

pools.quick.warmUp();
