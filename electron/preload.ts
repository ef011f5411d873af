import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { type Bridge, CHANNELS, type Command } from '@shared/protocol';

declare const window: { postMessage(message: string, origin: string, ports: unknown[]): void };

const bridge: Bridge = {
  call: (name, ...args) => ipcRenderer.invoke(CHANNELS.call, name, args),
  droppedSource: (file) => ipcRenderer.invoke(CHANNELS.dropped, webUtils.getPathForFile(file as File)),
  onCommand: (listener) => ipcRenderer.on(CHANNELS.command, (_, command: Command) => listener(command)),
  connectEngine: () => ipcRenderer.send(CHANNELS.connect),
};

contextBridge.exposeInMainWorld('sepal', bridge);

// A port cannot cross the context bridge, but it can be posted to the page.
ipcRenderer.on(CHANNELS.enginePort, ({ ports }) => window.postMessage(CHANNELS.enginePort, '/', ports));
