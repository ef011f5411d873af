import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { type Bridge, CHANNELS, type MainApi, type MainReply } from '@shared/protocol';
import { checked } from '@shared/schemas/common';
import { commandSchema, MAIN_REPLIES } from '@shared/schemas/main';
import { sourceSchema } from '@shared/work';

declare const window: { postMessage(message: string, origin: string, ports: unknown[]): void };

const bridge: Bridge = {
  async call<Name extends keyof MainApi>(
    name: Name,
    ...args: Parameters<MainApi[Name]>
  ): Promise<MainReply<Name>> {
    const reply: unknown = await ipcRenderer.invoke(CHANNELS.call, name, args);
    return checked<unknown>(MAIN_REPLIES[name], reply, `The reply to ${name}`) as MainReply<Name>;
  },
  async droppedSource(file) {
    const source: unknown = await ipcRenderer.invoke(CHANNELS.dropped, webUtils.getPathForFile(file as File));
    return checked(sourceSchema.nullable(), source, 'The reply about a dropped file');
  },
  onCommand(listener) {
    ipcRenderer.on(CHANNELS.command, (_, message: unknown) => {
      const { data: command } = commandSchema.safeParse(message);
      if (command) listener(command);
    });
  },
  connectEngine: () => ipcRenderer.send(CHANNELS.connect),
};

contextBridge.exposeInMainWorld('sepal', bridge);

// A port cannot cross the context bridge, but it can be posted to the page.
ipcRenderer.on(CHANNELS.enginePort, ({ ports }) => window.postMessage(CHANNELS.enginePort, '/', ports));
