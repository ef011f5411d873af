import { execFileSync, spawnSync } from 'node:child_process';
import { closeSync, cpSync, existsSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../build/paths.js';

/** Wine 8 lacks this library, from which vitest's bundler takes its random numbers. */
const RANDOM_LIBRARY = 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n';

const tool = (program, args, options) => execFileSync(program, args, { stdio: 'pipe', ...options });

/** Copies the project into `folder`, with the Windows builds of its dependencies and Node for Windows. */
export function installForWindows(folder) {
  const [project, node] = [join(folder, 'project'), join(folder, 'node')];
  const files = tool('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: root });
  for (const file of [...String(files).split('\0'), 'out/cli'])
    if (file && existsSync(join(root, file)))
      cpSync(join(root, file), join(project, file), { recursive: true });
  const forWindows = ['--os=win32', '--cpu=x64', '--ignore-scripts', '--prefer-offline', '--no-audit'];
  tool('npm', ['ci', '--prefix', project, ...forWindows]);
  const fromCondaForge = ['-c', 'conda-forge', '--platform', 'win-64', '--no-deps', 'nodejs=22'];
  tool('micromamba', ['create', '-y', '-q', '-p', node, ...fromCondaForge]);
  // Node refuses to start on the Windows 7 that Wine claims to be.
  execFileSync('wine', ['winecfg', '-v', 'win10'], { env: environmentIn(folder), stdio: 'ignore' });
  const library = join(folder, 'wine', 'drive_c', 'windows', 'system32', 'bcryptprimitives.dll');
  if (existsSync(library)) return;
  writeFileSync(join(folder, 'random.def'), RANDOM_LIBRARY);
  tool('ld', ['-m', 'i386pep', '--shared', '-e', '0', '-o', library, join(folder, 'random.def')]);
}

function environmentIn(folder) {
  const { PATH, HOME } = process.env;
  const wine = { WINEPREFIX: join(folder, 'wine'), WINEDEBUG: '-all', WINEDLLOVERRIDES: 'mscoree,mshtml=' };
  return { PATH, HOME, LANG: 'C.UTF-8', NO_COLOR: '1', ...wine };
}

/** Runs a script of the copied project. Its output goes through files, since Node under Wine cannot use a Unix pipe. */
export function runOnWindows(folder, script, args, cwd = join(folder, 'project')) {
  const paths = ['stdout', 'stderr'].map((name) => join(folder, name));
  const outputs = paths.map((path) => openSync(path, 'w'));
  const { status } = spawnSync(
    'wine',
    [join(folder, 'node', 'node.exe'), `Z:${join(folder, 'project', script)}`, ...args],
    { cwd, env: environmentIn(folder), stdio: ['ignore', ...outputs] },
  );
  outputs.forEach((output) => closeSync(output));
  const [stdout, stderr] = paths.map((path) => readFileSync(path, 'utf8'));
  return { status, stdout, stderr };
}

/** Ends the Wine server of this folder, and no other. */
export function stopWine(folder) {
  spawnSync('wineserver', ['--kill'], { env: environmentIn(folder) });
}
