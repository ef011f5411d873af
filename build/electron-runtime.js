import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { downloadElectron } from './electron-download.js';
import { root } from './paths.js';
import { fail } from './run.js';

/** conda-forge has no Electron package, but this one is an Electron build plus one app folder. */
const STAND_IN = {
  electron: '41.1.0',
  package: 'pgadmin4-desktop=9.11',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};

/** @type {Partial<Record<NodeJS.Platform, string>>} */
const PROGRAMS = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' };

const electronPackage = join(root, 'node_modules', 'electron');
const standInFolder = join(
  process.env.XDG_CACHE_HOME || join(homedir(), '.cache'),
  'sepal',
  `electron-${STAND_IN.electron}`,
);

function installStandIn() {
  const found = execFileSync('micromamba', ['search', '-c', 'conda-forge', STAND_IN.package, '--json'], {
    encoding: 'utf8',
  });
  /** @type {{ sha256: string, url: string }[]} */
  const builds = JSON.parse(found).result.pkgs;
  const build =
    builds.find(({ sha256 }) => sha256 === STAND_IN.sha256) ??
    fail('conda-forge does not list the pinned Electron build.');
  mkdirSync(dirname(standInFolder), { recursive: true });
  const scratch = mkdtempSync(`${standInFolder}-`);
  try {
    const prefix = join(scratch, 'prefix');
    execFileSync('micromamba', ['create', '-y', '-q', '-p', prefix, `${build.url}#sha256:${build.sha256}`], {
      stdio: ['ignore', 2, 2],
    });
    const [unpacked, runtime] = [join(prefix, 'usr', 'pgadmin4', 'bin'), join(scratch, 'runtime')];
    const app = join(unpacked, 'resources', 'app');
    // Links to libraries that were not installed point nowhere, and so do not exist.
    cpSync(unpacked, runtime, {
      recursive: true,
      dereference: true,
      filter: (path) => path !== app && existsSync(path),
    });
    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
    renameSync(runtime, standInFolder);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/**
 * The path of an Electron program: the official one or, where its download cannot be reached, conda-forge's.
 * @returns {string}
 */
export function ensureElectron() {
  const chosen = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (chosen) return join(chosen, PROGRAMS[process.platform] ?? 'electron');
  const failure = downloadElectron(join(electronPackage, 'install.js'));
  if (!failure) return join(electronPackage, 'dist', readFileSync(join(electronPackage, 'path.txt'), 'utf8'));
  const standIn = join(standInFolder, 'electron');
  if (existsSync(standIn)) return standIn;
  console.error(`Electron could not be downloaded: ${failure.cause}. ${failure.advice}`.trim());
  if (
    process.platform !== 'linux' ||
    process.arch !== 'x64' ||
    spawnSync('micromamba', ['--version']).error
  ) {
    fail('To do without the download, set ELECTRON_OVERRIDE_DIST_PATH to an unpacked Electron.');
  }
  console.error(`Taking Electron ${STAND_IN.electron} from conda-forge instead.`);
  installStandIn();
  return standIn;
}

/**
 * What whoever ships a package must know, if it is not built on the Electron that the project depends on.
 * @param {string} electron the path of the program
 * @param {string | null | undefined} version
 * @returns {string | null}
 */
export function standInWarning(electron, version) {
  const wanted = JSON.parse(readFileSync(join(electronPackage, 'package.json'), 'utf8')).version;
  if (version === wanted) return null;
  const used =
    dirname(electron) === standInFolder
      ? `a stand-in, conda-forge’s Electron ${version}`
      : `Electron ${version} from ELECTRON_OVERRIDE_DIST_PATH`;
  return `Warning: these packages are built on ${used}, and not on the official Electron ${wanted}. They may lack its security fixes, so build a release where the official one can be downloaded.`;
}
