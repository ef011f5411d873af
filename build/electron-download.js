import { spawnSync } from 'node:child_process';

/** @type {[cause: RegExp, advice: string][]} */
const ADVICE = [
  [
    /certificate/i,
    'If a proxy inspects your traffic, set NODE_EXTRA_CA_CERTS to a file with your organisation’s root certificate.',
  ],
  [/\(407\)|code 407/, 'The proxy wants a login. Set HTTPS_PROXY to http://USER:PASSWORD@HOST:PORT.'],
  [/Proxy response|Response code/, 'Ask for the download to be allowed, or set ELECTRON_MIRROR to a mirror.'],
];

/**
 * @param {string} cause
 * @param {string | undefined} proxy
 */
function adviceOn(cause, proxy) {
  const advice = ADVICE.find(([pattern]) => pattern.test(cause))?.[1];
  if (advice) return advice;
  if (!/ECONN|ENOTFOUND|EAI_AGAIN|UNREACH|timeout|timedout|closed/i.test(cause)) return '';
  return proxy
    ? 'Check the proxy that HTTPS_PROXY or npm’s https-proxy names.'
    : 'Connect to a network or, behind a proxy, set HTTPS_PROXY to http://HOST:PORT.';
}

/**
 * Runs Electron's installer, which does nothing where the runtime is already there.
 * @param {string} installer
 * @param {NodeJS.ProcessEnv} env
 * @returns {{ cause: string, advice: string } | null} why it failed, if it did
 */
export function downloadElectron(installer, env = process.env) {
  const proxy =
    env.https_proxy ||
    env.HTTPS_PROXY ||
    env.npm_config_https_proxy ||
    env.npm_config_proxy ||
    env.http_proxy ||
    env.HTTP_PROXY;
  const { status, stderr } = spawnSync(
    process.execPath,
    ['--no-warnings', '--import', new URL('fetch-causes.js', import.meta.url).href, installer],
    {
      // The installer ignores a proxy unless it is told to use it.
      env: proxy ? { ...env, HTTPS_PROXY: proxy, ELECTRON_GET_USE_PROXY: '1' } : env,
      encoding: 'utf8',
    },
  );
  if (status === 0) return null;
  const cause =
    /^\w*Error.*?: (.+?)\.?$/m.exec(stderr)?.[1] ?? (stderr.trim() || 'its installer was stopped');
  return { cause, advice: adviceOn(cause, proxy) };
}
