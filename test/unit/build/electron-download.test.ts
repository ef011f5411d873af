import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../../build/paths.js';

/** A proxy that answers every request for a tunnel with this status. */
async function proxyThatAnswers(status: number) {
  const server = createServer().on('connect', (_, socket) => socket.end(`HTTP/1.1 ${status} No\r\n\r\n`));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { server, address: `127.0.0.1:${server.address().port}` };
}

async function closedAddress() {
  const { server, address } = await proxyThatAnswers(0);
  await once(server.close(), 'close');
  return address;
}

/** Runs a copy of Electron's real installer, which has no runtime yet, against a mirror that is not there. */
async function failureWith(settings) {
  const folder = mkdtempSync(join(tmpdir(), 'installer-'));
  for (const name of ['install.js', 'package.json', 'checksums.json'])
    cpSync(join(root, 'node_modules', 'electron', name), join(folder, name));
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
  const env = {
    ELECTRON_MIRROR: `https://${await closedAddress()}/`,
    electron_config_cache: folder,
    ...settings,
  };
  // The download blocks its process, so the proxy has to be in another.
  const script = `import('./build/electron-download.js').then(({ downloadElectron }) =>
    console.log(JSON.stringify(downloadElectron(process.argv[1]))))`;
  const { stdout } = await promisify(execFile)(process.execPath, ['-e', script, join(folder, 'install.js')], {
    cwd: root,
    env,
  });
  return JSON.parse(stdout);
}

test('without a proxy, a failed download names the refused connection', async () => {
  const { cause, advice } = await failureWith({});
  expect(cause).toMatch(/^connect ECONNREFUSED 127.0.0.1:\d+$/);
  expect(advice).toMatch(/^Connect to a network or, behind a proxy/);
});

test('a proxy that is not there is named, without its password', async () => {
  const address = await closedAddress();
  expect(await failureWith({ HTTPS_PROXY: `http://ann:secret@${address}` })).toEqual({
    cause: `connect ECONNREFUSED ${address}`,
    advice: 'Check the proxy that HTTPS_PROXY or npm’s https-proxy names.',
  });
});

test.each([
  ['HTTPS_PROXY', 407, /wants a login/],
  ['npm_config_https_proxy', 403, /to be allowed/],
])('the proxy in %s is used, and its answer %i is given', async (name, status, words) => {
  const { address } = await proxyThatAnswers(status);
  const { cause, advice } = await failureWith({ [name]: `http://${address}` });
  expect(cause).toContain(`Proxy response (${status})`);
  expect(advice).toMatch(words);
});
