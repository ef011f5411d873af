import { ipcMain, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron';
import { MAIN_CALLS, validated } from '@shared/calls';
import { CHANNELS, type MainApi } from '@shared/protocol';
import type { EngineProcess } from './engine-process';
import { PAGE_ORIGIN } from './pages';
import type { Sources } from './sources';

function isOurs({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean {
  return senderFrame?.origin === PAGE_ORIGIN;
}

export function handleCalls(unchecked: MainApi, sources: Sources, engine: EngineProcess): void {
  const api = validated(unchecked, MAIN_CALLS);
  ipcMain.handle(CHANNELS.call, (event, name: keyof MainApi, args: unknown[]) => {
    if (!isOurs(event) || !Object.hasOwn(api, name)) throw new Error('Refused');
    return (api[name] as (...args: unknown[]) => unknown)(...args);
  });
  ipcMain.handle(CHANNELS.dropped, (event, path: unknown) =>
    isOurs(event) && typeof path === 'string' && path ? sources.opened(path) : null,
  );
  ipcMain.on(CHANNELS.connect, (event) => {
    if (isOurs(event)) engine.connect(event.sender);
  });
}
