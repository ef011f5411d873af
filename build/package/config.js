import { readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LICENCES_FILE } from './licences.js';

const ICON = 'build/package/icon.png';

/**
 * electron-builder's settings.
 * @param {string} electron the path of the Electron program to build on
 * @returns {import('electron-builder').Configuration}
 */
export function configFor(electron) {
  // On macOS the program is Electron.app/Contents/MacOS/Electron.
  const electronDist = process.platform === 'darwin' ? join(electron, '../../../..') : dirname(electron);
  return {
    appId: 'invalid.sepal.app',
    electronDist,
    electronVersion: readFileSync(join(electronDist, 'version'), 'utf8').trim(),
    electronLanguages: ['en-GB', 'en-US', 'en_GB', 'en'],
    icon: ICON,
    files: ['out/{app,cli,renderer}/**', '!out/*/.*{,/**}', '!out/cli/*.txt', 'examples/*.csv', ICON],
    extraFiles: [
      { from: 'LICENSE', to: 'LICENSE.sepal.txt' },
      { from: `out/${LICENCES_FILE}`, to: LICENCES_FILE },
    ],
    // Every library is bundled, so there is no node_modules to rebuild or collect.
    beforeBuild: async () => false,
    afterPack({ packager, appOutDir }) {
      rmSync(join(packager.getResourcesDir(appOutDir), 'default_app.asar'), { force: true });
    },
    electronFuses: {
      runAsNode: false,
      enableNodeOptionsEnvironmentVariable: false,
      enableNodeCliInspectArguments: false,
      grantFileProtocolExtraPrivileges: false,
      onlyLoadAppFromAsar: true,
      enableEmbeddedAsarIntegrityValidation: true,
      // Sepal has no cookies, and this would make it ask for the user's keyring.
      enableCookieEncryption: false,
      resetAdHocDarwinSignature: true,
    },
    fileAssociations: [{ ext: 'sepal', name: 'Sepal project', role: 'Editor' }],
    publish: null,
    linux: {
      // electron-builder's archive and .deb targets download their tools; linux.js makes both from this folder.
      target: 'dir',
      executableName: 'sepal-app',
      extraFiles: [{ from: 'build/package/linux/sepal', to: 'sepal' }],
    },
    win: { target: ['nsis', 'portable'] },
    nsis: { oneClick: false, perMachine: true, allowToChangeInstallationDirectory: true },
    // With `true`, each start unpacks into a folder of its own. The typings say `false`, but that shares one folder.
    portable: { unpackDirName: true },
    mac: { target: ['dmg', 'zip'], category: 'public.app-category.productivity' },
  };
}
