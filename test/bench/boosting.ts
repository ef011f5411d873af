/** `boosting` beside LightGBM, with the same trees, leaves and threads. Both times include binning. */

import { median } from 'd3-array';
import { DEFAULT_THREADS } from '../../electron/engine/threads/pool';
import { runFit } from '../../electron/engine/workspace/run-fit';
import { dataFile, type DataName } from './data';
import { OPTIONS, orderFor, read, withPool } from './engine';
import { INSTALLED, lightgbmPeer } from './peers';
import { milliseconds, type Standing } from './races';

const ROUNDS = 3;
/** LightGBM's defaults, which sample nothing. */
export const SETTINGS = {
  stepSize: 0.1,
  iterations: 100,
  leaves: 31,
  rowShare: 1,
  featureShare: 1,
  randomShare: 0,
};
/** Of the training rows' log-loss, as a share. The bins' edges differ a little. */
const TOLERANCE = 0.005;

/** The medians of alternating rounds. Throws where Sepal's log-loss is not the peer's. */
export async function raceBoosting(data: DataName): Promise<Standing> {
  const file = await dataFile(data);
  const [ours, theirs]: number[][] = [[], []];
  await withPool(DEFAULT_THREADS, async (pool) => {
    const table = await read(pool, file);
    const order = orderFor(table, 'boosting', SETTINGS);
    for (let round = 0; round < ROUNDS; round++) {
      const { seconds, parts } = await runFit(pool, order, OPTIONS);
      ours.push(seconds);
      if (!INSTALLED.lightgbm) continue;
      const report = lightgbmPeer(file, DEFAULT_THREADS, order.settings);
      const loss = -(parts.history?.logLikelihood[SETTINGS.iterations] ?? NaN) / table.rows;
      if (!(Math.abs(loss / report.log_loss - 1) <= TOLERANCE))
        throw new Error(`Sepal's log-loss is ${loss}, and the peer's ${report.log_loss}.`);
      theirs.push(report.seconds);
    }
  });
  const [own, other] = [median(ours) ?? NaN, median(theirs)];
  return { sepal: milliseconds(own), ...(other && { peer: milliseconds(other), ratio: other / own }) };
}
