import { app, Menu, type MenuItemConstructorOptions } from 'electron';
import { capitalise } from '@shared/core/format';
import { SCREENS } from '@shared/queries/protocol';
import type { Command } from '@shared/queries/schemas/main';
import type { Commands } from './commands';
import { isManual, showManual } from './manual';

const SEPARATOR: MenuItemConstructorOptions = { type: 'separator' };
const IS_MAC = process.platform === 'darwin';

function onMac(item: MenuItemConstructorOptions): MenuItemConstructorOptions[] {
  return IS_MAC ? [item] : [];
}

/** The item, and a hidden copy for each further key, since an item has one accelerator. */
function withKeys(item: MenuItemConstructorOptions, ...keys: string[]): MenuItemConstructorOptions[] {
  return [item, ...keys.map((accelerator) => ({ ...item, id: undefined, accelerator, visible: false }))];
}

export function installMenu(commands: Commands): void {
  const item = (
    label: string,
    accelerator: string | undefined,
    command: Command,
  ): MenuItemConstructorOptions => ({
    id: command.name === 'show' ? command.screen : command.name,
    label,
    accelerator,
    click: (_, window) => {
      // On macOS every window has this menu, and the work is never changed unseen.
      if (!isManual(window) || (command.name !== 'undo' && command.name !== 'redo')) commands.send(command);
    },
  });
  const screens = SCREENS.map((screen, index) =>
    item(capitalise(screen), `CmdOrCtrl+${index + 1}`, { name: 'show', screen }),
  );
  app.setAboutPanelOptions({
    applicationName: 'Sepal',
    applicationVersion: app.getVersion(),
    copyright: 'MIT licence',
  });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...onMac({ role: 'appMenu' }),
      {
        label: '&File',
        submenu: [
          item('Open…', 'CmdOrCtrl+O', { name: 'open' }),
          item('Recent Projects and Examples', undefined, { name: 'start-screen' }),
          item('Replace the Table…', undefined, { name: 'replace-table' }),
          SEPARATOR,
          item('Save Project', 'CmdOrCtrl+S', { name: 'save' }),
          item('Save Project As…', 'CmdOrCtrl+Shift+S', { name: 'save-as' }),
          item('Export PDF…', 'CmdOrCtrl+E', { name: 'export-pdf' }),
          SEPARATOR,
          { role: IS_MAC ? 'close' : 'quit' },
        ],
      },
      {
        label: '&Edit',
        submenu: [
          item('Undo', 'CmdOrCtrl+Z', { name: 'undo' }),
          ...withKeys(item('Redo', 'CmdOrCtrl+Shift+Z', { name: 'redo' }), 'CmdOrCtrl+Y'),
          SEPARATOR,
          { role: 'cut' },
          { role: 'copy' },
          { role: 'paste' },
          { role: 'selectAll' },
        ],
      },
      {
        label: '&View',
        submenu: [
          ...screens,
          SEPARATOR,
          ...withKeys({ role: 'zoomIn' }, 'CmdOrCtrl+=', 'CmdOrCtrl+numadd'),
          ...withKeys({ role: 'zoomOut' }, 'CmdOrCtrl+numsub'),
          { role: 'resetZoom' },
          { role: 'togglefullscreen' },
        ],
      },
      ...onMac({ role: 'windowMenu' }),
      {
        label: '&Help',
        role: 'help',
        submenu: [
          { id: 'manual', label: 'Manual', accelerator: 'F1', click: () => showManual() },
          { role: 'about' },
        ],
      },
    ]),
  );
}
