import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CHANNELS, type Preload } from '@shared/queries/protocol';

declare const window: { postMessage(message: string, origin: string, ports: unknown[]): void };

const preload: Preload = {
  call: (name, args) => ipcRenderer.invoke(CHANNELS.call, name, args),
  droppedSource: (file) => ipcRenderer.invoke(CHANNELS.dropped, webUtils.getPathForFile(file as File)),
  onCommand: (listener) => void ipcRenderer.on(CHANNELS.command, (_, command: unknown) => listener(command)),
  connectEngine: () => ipcRenderer.send(CHANNELS.connect),
};

contextBridge.exposeInMainWorld('preload', preload);

// A port cannot cross the context bridge, but it can be posted to the page.
ipcRenderer.on(CHANNELS.enginePort, ({ ports }) => window.postMessage(CHANNELS.enginePort, '/', ports));
