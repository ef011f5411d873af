import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../paths.js';
import { run } from '../run.js';
import { DEB_PACKAGES } from '../system-packages.js';

const { version, description, author } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const architecture = process.arch === 'x64' ? 'amd64' : process.arch;

export const DEB = join(root, 'dist', `sepal_${version}_${architecture}.deb`);
const PORTABLE_NAME = `sepal-${version}-linux-${process.arch}`;
export const ARCHIVE = join(root, 'dist', `${PORTABLE_NAME}.tar.gz`);

/** Other packages' triggers register the desktop entry, the type and the icon, so the .deb needs no scripts. */
const DESKTOP_FILES = {
  'usr/share/applications/sepal.desktop': 'build/package/linux/sepal.desktop',
  'usr/share/mime/packages/sepal.xml': 'build/package/linux/sepal.xml',
  'usr/share/icons/hicolor/scalable/apps/sepal.svg': 'build/package/icon.svg',
  'usr/share/icons/hicolor/512x512/apps/sepal.png': 'build/package/icon.png',
  'usr/share/doc/sepal/copyright': 'LICENSE',
};

/** @param {string} tree */
function controlFile(tree) {
  const kilobytes = parseInt(execFileSync('du', ['-sk', tree], { encoding: 'utf8' }));
  return `Package: sepal
Version: ${version}
Architecture: ${architecture}
Maintainer: ${author.name} <${author.email}>
Installed-Size: ${kilobytes}
Depends: ${DEB_PACKAGES.join(', ')}
Recommends: desktop-file-utils, xdg-utils
Suggests: fonts-noto-cjk
Section: science
Priority: optional
Description: ${description}
 Sepal takes an analyst from a table to a classifier and a PDF report.
 It has a window and a command line, and uses no network.
`;
}

/**
 * @param {string} app
 * @param {number} level
 */
function makeArchive(app, level) {
  run('tar', [
    ...['--create', '--file', ARCHIVE, '--use-compress-program', `gzip -${level}`],
    ...['--owner=0', '--group=0', '--mode=u=rwX,go=rX'],
    ...['--transform', `s,^\\.,${PORTABLE_NAME},`, '--directory', app, '.'],
  ]);
}

/**
 * @param {string} app is moved into the package
 * @param {number} level
 */
function makeDeb(app, level) {
  const tree = join(root, 'dist', 'deb');
  /** @param {string} path */
  const place = (path) => {
    mkdirSync(dirname(join(tree, path)), { recursive: true });
    return join(tree, path);
  };
  rmSync(tree, { recursive: true, force: true });
  renameSync(app, place('opt/sepal'));
  symlinkSync('/opt/sepal/sepal', place('usr/bin/sepal'));
  for (const [to, from] of Object.entries(DESKTOP_FILES)) cpSync(join(root, from), place(to));
  writeFileSync(place('DEBIAN/control'), controlFile(tree));
  run('chmod', ['-R', 'u=rwX,go=rX', tree]);
  // Chromium's sandbox needs this helper where ordinary users may not make namespaces.
  chmodSync(join(tree, 'opt/sepal/chrome-sandbox'), 0o4755);
  const compression = level > 1 ? ['-Zxz', `-z${level}`] : ['-Zgzip', '-z1'];
  run('dpkg-deb', ['--root-owner-group', ...compression, '--build', tree, DEB], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  rmSync(tree, { recursive: true });
}

/**
 * Turns electron-builder's folder into the portable archive and the .deb.
 * @param {{ quick: boolean }} options
 */
export function packageForLinux({ quick }) {
  const app = join(
    root,
    'dist',
    process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`,
  );
  const level = quick ? 1 : 6;
  makeArchive(app, level);
  makeDeb(app, level);
  console.log(`${ARCHIVE}\n${DEB}`);
}
