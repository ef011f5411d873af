import { ipcMain, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron';
import { z } from 'zod';
import { MAIN_CALLS, validated } from '@shared/queries/calls';
import { CHANNELS, type MainApi } from '@shared/queries/protocol';
import { checked } from '@shared/queries/schemas/common';
import type { EngineProcess } from './engine-process';
import { PAGE_ORIGIN } from './pages';
import type { Sources } from './sources';

const callSchema = z.tuple([z.enum(Object.keys(MAIN_CALLS) as (keyof MainApi)[]), z.array(z.unknown())]);

function isOurs({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean {
  return senderFrame?.origin === PAGE_ORIGIN;
}

export function handleCalls(unchecked: MainApi, sources: Sources, engine: EngineProcess): void {
  const api = validated(unchecked, MAIN_CALLS);
  ipcMain.handle(CHANNELS.call, (event, ...message: unknown[]) => {
    if (!isOurs(event)) throw new Error('Refused');
    const [name, args] = checked(callSchema, message, 'A call');
    return (api[name] as (...args: unknown[]) => unknown)(...args);
  });
  ipcMain.handle(CHANNELS.dropped, (event, path: unknown) =>
    isOurs(event) && typeof path === 'string' && path ? sources.opened(path) : null,
  );
  ipcMain.on(CHANNELS.connect, (event) => {
    if (isOurs(event)) engine.connect(event.sender);
  });
}
