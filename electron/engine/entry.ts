import type { MessagePortMain } from 'electron';
import { z } from 'zod';
import { ENGINE_CALLS, validated } from '@shared/queries/calls';
import { openChannel, type Channel } from '@shared/queries/channel';
import type { PathApi, WindowApi } from '@shared/queries/protocol';
import { PATH_REPLIES } from '@shared/queries/schemas/main';
import { engineApi } from './session/api';
import { Session } from './session/session';
import { cancellation } from './threads/cancellation';
import { Pool } from './threads/pool';

const script = new URL('./worker.js', import.meta.url);
const pools = { quick: new Pool(script), slow: new Pool(script), side: new Pool(script) };
let window: Channel<WindowApi> | null = null;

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

const session = new Session(pools, process.argv[2], ({ id }, access) => main.pathOf(id, access), {
  status: (status) => void window?.status(status),
  fileProgress: (share) => void window?.fileProgress(share),
  recoveryFailed: (failure) => void window?.recoveryFailed(failure),
  adopt: (changed) => window?.adopt(changed) ?? Promise.reject(cancellation()),
});
const engine = validated(engineApi(session), ENGINE_CALLS);

function connect(port: MessagePortMain): void {
  window?.$close();
  window = openChannel<WindowApi>({
    post: (message) => port.postMessage(message),
    on: (listener) => port.on('message', ({ data }) => listener(data)),
    serves: engine,
    events: ['status', 'fileProgress', 'recoveryFailed'],
    replies: { adopt: z.boolean() },
  });
  port.start();
}

pools.quick.warmUp();
