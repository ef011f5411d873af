import { execFileSync } from 'node:child_process';
import {
  chownSync,
  copyFileSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
} from 'node:fs';
import { networkInterfaces, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { ARCHIVE, DEB } from '../../build/package/linux.js';
import { root } from '../../build/paths.js';
import { confusionOn, example, expect, pdfText, test } from '../e2e/support';
import { expectWorkingCommands } from './commands';
import { start } from './start.js';

const SEPAL = '/usr/bin/sepal';
const NOBODY = 65534;
const output = (program, ...args) =>
  execFileSync(program, args, { encoding: 'utf8', timeout: 30_000 }).trim();

let installedHere = false;
test.beforeAll(() => {
  expect(Object.keys(networkInterfaces()), 'run these by `npm run test:package`').toEqual(['lo']);
  expect(existsSync('/opt/sepal'), 'a Sepal that is already installed would be removed').toBe(false);
  installedHere = true;
  output('dpkg', '--install', DEB);
});
test.afterAll(() => {
  if (!installedHere) return;
  output('dpkg', '--purge', 'sepal');
  expect(existsSync('/opt/sepal')).toBe(false);
});

/** An ordinary user in an empty home, with no display. */
let user;
test.beforeEach(() => {
  const home = mkdtempSync(join(tmpdir(), 'sepal-home-'));
  chownSync(home, NOBODY, NOBODY);
  user = { uid: NOBODY, gid: NOBODY, cwd: home, env: { HOME: home, PATH: '/usr/bin:/bin', LANG: 'C.UTF-8' } };
});
test.afterEach(() => rmSync(user.cwd, { recursive: true, maxRetries: 5 }));

function giveToUser(path) {
  const copy = join(user.cwd, basename(path));
  copyFileSync(path, copy);
  chownSync(copy, NOBODY, NOBODY);
  return copy;
}

function atDesktop() {
  const { DISPLAY, XAUTHORITY } = process.env;
  return { ...user, env: { ...user.env, DISPLAY, XAUTHORITY: giveToUser(XAUTHORITY) } };
}

function answerSaveDialog(path) {
  const dialog = output('xdotool', 'search', '--sync', '--onlyvisible', '--name', '^Save');
  output('xdotool', 'windowfocus', '--sync', dialog, 'key', 'ctrl+a', 'type', path);
  // GTK can swallow a Return that follows fast typing, so this clicks Save, in the bottom right corner.
  const [, width, height] = /Geometry: (\d+)x(\d+)/.exec(output('xdotool', 'getwindowgeometry', dialog));
  output(
    'xdotool',
    'mousemove',
    '--window',
    dialog,
    `${width - 45}`,
    `${height - 24}`,
    'sleep',
    '1',
    'click',
    '1',
  );
}

test('an ordinary user goes from a CSV to a PDF, in the sandbox and with no network', async () => {
  const { page, kill } = await start(SEPAL, [basename(giveToUser(example('penguins')))], atDesktop());
  const button = (name) => page.getByRole('button', { name, exact: true });
  try {
    await expect(page.getByRole('columnheader', { name: /^sex/ })).toContainText('11 missing');
    const chromium = await page.context().browser().newBrowserCDPSession();
    const { processInfo } = await chromium.send('SystemInfo.getProcessInfo');
    const renderer = processInfo.find(({ type }) => type === 'renderer').id;
    const status = readFileSync(`/proc/${renderer}/status`, 'utf8');
    expect(status, 'the page has a system-call filter').toMatch(/^Seccomp:\s+2$/m);
    expect(status, 'the page has a process namespace').toMatch(/^NSpid:\s+\d+\s+\d+/m);

    // This model's chains run on worker threads, in the WebAssembly kernels.
    await button('See the models').click();
    await page.getByRole('checkbox', { name: /Gentoo/ }).uncheck();
    await page.getByRole('button', { name: 'Add model' }).click();
    await page.locator(':popover-open').getByText('Bayesian logistic', { exact: true }).click();
    const sampler = page.getByRole('radio', { name: 'Sampler', exact: true });
    await sampler.waitFor();
    await page.locator('section[aria-label=Result][aria-busy=false]').waitFor();
    const counts = await confusionOn(page);
    await sampler.check();
    await expect(page.getByText('The 4 chains agree')).toBeVisible();

    const pdf = join(user.cwd, 'report.pdf');
    await button('Export PDF…').click();
    answerSaveDialog(pdf);
    await expect(page.getByText(/^Saved “report\.pdf”/)).toBeVisible({ timeout: 90_000 });
    const text = pdfText(pdf);
    expect(text).toContain('Bayesian logistic');
    expect(text).toMatch(new RegExp(`Adelie +${counts[0][0].split(/\s/)[0]} `));
  } finally {
    await kill();
  }
});

for (const name of ['penguins.xls', 'penguins.parquet']) {
  test(`the window opens ${name}, with a library that it loads from its archive`, async () => {
    const file = giveToUser(join(root, 'test', 'fixtures', 'formats', name));
    const { page, kill } = await start(SEPAL, [basename(file)], atDesktop());
    try {
      await expect(page.getByRole('columnheader', { name: /^sex/ })).toContainText('11 missing');
    } finally {
      await kill();
    }
  });
}

test('the .deb has the command line, which needs no display', () => {
  expectWorkingCommands(SEPAL, user);
});

test('at a desktop, no command opens the window', () => {
  const options = { ...atDesktop(), encoding: 'utf8', timeout: 10_000 };
  const printed = (...args) => execFileSync(SEPAL, args, options);
  const commands = printed('--help')
    .split('Commands:')[1]
    .match(/(?<=^ {2})[a-z]+/gm);
  expect(commands).toContain('export');
  for (const command of commands) expect(printed(command, '--help')).toMatch(/^Usage: sepal /);
});

test('the portable archive has the same command line', () => {
  output('tar', '--extract', '--file', ARCHIVE, '--directory', user.cwd);
  expectWorkingCommands(join(user.cwd, basename(ARCHIVE, '.tar.gz'), 'sepal'), user);
});

test('the fuses are set', async () => {
  const wire = await getCurrentFuseWire('/opt/sepal/sepal-app');
  const expected = {
    RunAsNode: '0',
    EnableNodeOptionsEnvironmentVariable: '0',
    EnableNodeCliInspectArguments: '0',
    GrantFileProtocolExtraPrivileges: '0',
    OnlyLoadAppFromAsar: '1',
    EnableEmbeddedAsarIntegrityValidation: '1',
  };
  for (const [name, state] of Object.entries(expected))
    expect(String.fromCharCode(wire[FuseV1Options[name]]), name).toBe(state);
});

test('the desktop knows projects, and the package holds its licences and nothing spare', () => {
  expect(readFileSync('/usr/share/mime/globs2', 'utf8')).toContain('application/x-sepal:*.sepal');
  expect(readFileSync('/usr/share/applications/sepal.desktop', 'utf8')).toContain(
    'MimeType=application/x-sepal;',
  );
  expect(statSync('/opt/sepal/chrome-sandbox')).toMatchObject({ uid: 0, mode: 0o104755 });
  expect(readdirSync('/opt/sepal/resources')).toEqual(['app.asar']);
  expect(readdirSync('/opt/sepal/locales')).toEqual(['en-GB.pak', 'en-US.pak']);
  const licences = readFileSync('/opt/sepal/THIRD-PARTY-LICENCES.txt', 'utf8');
  for (const name of ['chart.js', 'yauzl', 'commander', 'SIL OPEN FONT LICENSE', 'Palmer Station'])
    expect(licences).toContain(name);
});
