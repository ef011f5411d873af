import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { resolveSettings } from '@shared/core/work/settings';
import { findModel } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { selectDataset } from '@shared/task/dataset';
import { SMALL_CELLS } from '@shared/wasm/matrix/design-matrix';
import { root } from '../../../build/paths.js';
import { cancel, createCancelFlag } from '../../../electron/engine/threads/cancellation';
import { Pool } from '../../../electron/engine/threads/pool';
import { runFit } from '../../../electron/engine/workspace/run-fit';
import { tableOf, taskFor } from '../support';

const COLUMNS = 12;
const script = pathToFileURL(join(root, 'out', 'cli', 'worker.js'));
const [alone, team] = [1, 3].map((threads) => new Pool(script, threads));

beforeAll(() => team.warmUp());
afterAll(() => Promise.all([alone.close(), team.close()]));

/** Large enough that idle threads help with its passes. */
function largeOrder(kind, classes, given) {
  const random = createRandom([classes]);
  const column = () => Array.from({ length: Math.ceil((1.1 * SMALL_CELLS) / COLUMNS) }, random.normal);
  const cells = Object.fromEntries(Array.from({ length: COLUMNS }, (_, j) => [`x${j}`, column()]));
  const y = cells.x0.map((x) => `c${Math.floor(classes / (1 + Math.exp(x + random.normal())))}`);
  const table = tableOf({ ...cells, y });
  const dataset = selectDataset(table, taskFor(table, { target: 'y' }));
  return { dataset, kind, settings: resolveSettings(findModel(kind).settings, given) };
}

async function fitted(pool, order) {
  const { fit, parts } = await runFit(pool, order, { flag: createCancelFlag() });
  return { parameters: fit.parameters, parts };
}

test.each([
  ['logistic', 2, {}],
  ['logistic', 4, {}],
  ['ascent', 2, { iterations: 300 }],
  ['boosting', 2, { iterations: 30, featureShare: 1 }],
  ['boosting', 3, { stepSize: 0.5, featureShare: 1 }],
  ['mixture', 2, { chains: 2, warmup: 10, draws: 20 }],
])('%s on %d classes gives the same bits on one thread and on three', async (kind, classes, given) => {
  const order = largeOrder(kind, classes, given);
  expect(await fitted(team, order)).toEqual(await fitted(alone, order));
});

test('a fit that is cancelled while others help it leaves the next one right', async () => {
  const flag = createCancelFlag();
  const endless = largeOrder('ascent', 2, { iterations: 1_000_000 });
  await expect(runFit(team, endless, { flag, onProgress: () => cancel(flag) })).rejects.toThrow('Cancelled');
  const order = largeOrder('logistic', 2, {});
  expect(await fitted(team, order)).toEqual(await fitted(alone, order));
});
