/** Contributions for every row. Boosted trees race LightGBM, which is given the same trees and every thread. */

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { range } from 'd3-array';
import { sampleReference } from '@shared/explain/contributions/explainer';
import { explainRows } from '@shared/explain/contributions/rows';
import { unpackTree } from '@shared/models/boosting/contributions';
import type { Ensemble } from '@shared/models/boosting/ensemble';
import { binnedColumns, type Binning } from '@shared/preprocess/bins/binning';
import { DEFAULT_THREADS } from '../../electron/engine/threads/pool';
import { runFit } from '../../electron/engine/workspace/run-fit';
import { SETTINGS } from './boosting';
import { dataFile, type DataName } from './data';
import { OPTIONS, orderFor, read, timed, withPool } from './engine';
import { INSTALLED, lightgbmContributions } from './peers';
import { milliseconds, type Standing } from './races';

const TOLERANCE = 1e-9;

/** In LightGBM's text format, with bins for values. The tables of the benchmark have no gaps or categories. */
function modelText(ensemble: Ensemble, features: number): string {
  const trees = range(ensemble.roots.length).map((index) => {
    const { columns, rules, links, covers, values } = unpackTree(ensemble, index);
    const leaves = range(links.length).filter((node) => links[node] < 0);
    const cuts = range(columns.length);
    const child = (node: number): number => (links[node] < 0 ? ~leaves.indexOf(node) : links[node]);
    const fields = {
      Tree: [index],
      num_leaves: [leaves.length],
      num_cat: [0],
      split_feature: [...columns],
      threshold: [...rules].map((rule) => rule + 0.5),
      decision_type: cuts.map(() => 0),
      left_child: cuts.map((cut) => child(2 * cut + 1)),
      right_child: cuts.map((cut) => child(2 * cut + 2)),
      leaf_value: leaves.map((node) => values[node]),
      leaf_count: leaves.map((node) => covers[node]),
      internal_count: cuts.map((cut) => covers[2 * cut + 1] + covers[2 * cut + 2]),
    };
    return Object.entries(fields)
      .map(([name, cells]) => `${name}=${cells.join(' ')}\n`)
      .join('');
  });
  const names = range(features).map((feature) => `x${feature}`);
  const head = `tree\nnum_class=1\nlabel_index=0\nmax_feature_idx=${features - 1}\nfeature_names=${names.join(' ')}\nfeature_infos=${names.map(() => 'none').join(' ')}\n`;
  return [head, ...trees, 'end of trees\n'].join('\n');
}

/** Throws where the first row's values are not the peer's. */
export async function raceReasons(kind: 'logistic' | 'boosting', data: DataName): Promise<Standing> {
  const file = await dataFile(data);
  const { dataset, fit } = await withPool(DEFAULT_THREADS, async (pool) => {
    const order = orderFor(await read(pool, file), kind, kind === 'boosting' ? SETTINGS : {});
    return { ...order, ...(await runFit(pool, order, OPTIONS)) };
  });
  const rows = { columns: dataset.features, index: dataset.rows };
  const fitOf = new Int32Array(rows.index.length);
  const source = {
    fits: [fit],
    fitOf,
    explained: fitOf.map(() => 1),
    rows,
    reference: sampleReference(dataset),
    cells: [],
  };
  const { seconds, output } = await timed(async () => [...explainRows(source, () => {})]);
  if (kind !== 'boosting' || !INSTALLED.lightgbm) return { sepal: milliseconds(seconds) };

  const folder = mkdtempSync(join(tmpdir(), 'sepal-bench-'));
  const [model, codes] = [join(folder, 'model.txt'), join(folder, 'codes')];
  writeFileSync(model, modelText(fit.parameters as Ensemble, rows.columns.length));
  writeFileSync(codes, binnedColumns.apply(fit.preprocessing as Binning, rows, () => {}).codes.slice());
  const peer = lightgbmContributions(model, codes, DEFAULT_THREADS);
  rmSync(folder, { recursive: true });
  if (!peer.first.every((value, at) => Math.abs(value - output[0].values[at]) <= TOLERANCE))
    throw new Error("Sepal's contributions are not the peer's.");
  return { sepal: milliseconds(seconds), peer: milliseconds(peer.seconds), ratio: peer.seconds / seconds };
}
