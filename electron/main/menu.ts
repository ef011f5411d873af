import { app, Menu, type MenuItemConstructorOptions } from 'electron';
import { SCREENS } from '@shared/queries/protocol';
import type { Command } from '@shared/queries/schemas/main';
import type { Commands } from './commands';
import { showManual } from './manual';

const SEPARATOR: MenuItemConstructorOptions = { type: 'separator' };

export function installMenu(commands: Commands): void {
  const item = (
    label: string,
    accelerator: string | undefined,
    command: Command,
  ): MenuItemConstructorOptions => ({
    id: command.name === 'show' ? command.screen : command.name,
    label,
    accelerator,
    click: () => commands.send(command),
  });
  const screens = SCREENS.map((screen, index) =>
    item(screen[0].toUpperCase() + screen.slice(1), `CmdOrCtrl+${index + 1}`, { name: 'show', screen }),
  );
  app.setAboutPanelOptions({
    applicationName: 'Sepal',
    applicationVersion: app.getVersion(),
    copyright: 'MIT licence',
  });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(process.platform === 'darwin' ? [{ role: 'appMenu' } as const] : []),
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
          { role: 'quit' },
        ],
      },
      {
        label: '&Edit',
        submenu: [
          item('Undo', 'CmdOrCtrl+Z', { name: 'undo' }),
          item('Redo', 'CmdOrCtrl+Shift+Z', { name: 'redo' }),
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
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          { role: 'resetZoom' },
          { role: 'togglefullscreen' },
        ],
      },
      {
        label: '&Help',
        role: 'help',
        submenu: [{ id: 'manual', label: 'Manual', accelerator: 'F1', click: showManual }, { role: 'about' }],
      },
    ]),
  );
}
