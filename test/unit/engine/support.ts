import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { unwrap } from '@shared/core/problem';
import { ENGINE_CALLS, validated } from '@shared/queries/calls';
import { root } from '../../../build/paths.js';
import { engineApi } from '../../../electron/engine/session/api';
import { Session } from '../../../electron/engine/session/session';
import { createCancelFlag, throwIfCancelled } from '../../../electron/engine/threads/cancellation';
import { InlinePool } from '../../../electron/engine/threads/pools';

export const IRIS = join(root, 'examples', 'iris.csv');
export const model = (id, kind, more = {}) => ({ id, name: id, kind, settings: {}, overlay: [], ...more });
export const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 2 });

/** Runs jobs on this thread, lists them, and can hold them back. A query's job goes by the query's name. */
class WatchedPool extends InlinePool {
  jobs = [];
  gates = new Map();

  named(name) {
    return this.jobs.filter((job) => job.name === name);
  }

  /** Answers with a way to let them go on, or to fail them with an error. */
  hold(name) {
    const gate = {};
    this.gates.set(name, new Promise((open) => (gate.open = open)));
    return (error) => {
      this.gates.delete(name);
      gate.open(error);
    };
  }

  async run(job, given, { flag } = { flag: createCancelFlag() }) {
    const { name, input } = job === 'query' ? given : { name: job, input: given };
    this.jobs.push({ name, input, flag });
    const error = await this.gates.get(name);
    if (error) throw error;
    throwIfCancelled(flag);
    return super.run(job, given);
  }
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'sepal-'));
  onTestFinished(() => rmSync(folder, { recursive: true, maxRetries: 3 }));
  return folder;
}

const paths = new Map();

export function sourceOf(path) {
  const id = randomUUID();
  paths.set(id, path);
  return { id, name: basename(path) };
}

/** An engine, and a stand-in for its window: `work`, `revision`, `status` and the `offers` of changed tables. */
export function startEngine(folder = scratchFolder()) {
  const pool = new WatchedPool();
  const window = {
    revision: 0,
    offers: [],
    failures: [],
    edit(change) {
      window.work = { ...window.work, ...change };
      engine.sync(window.work, ++window.revision);
    },
    editTask: (change) => window.edit({ task: { ...window.work.task, ...change } }),
    stateOf: (id) => session.held.status.models.find((entry) => entry.id === id).state,
    ask: async (name, args = {}) => (await engine.ask(name, args)).value,
    settled: () =>
      until(() => {
        expect(window.status.revision).toBe(window.revision);
        expect(window.status.task.checking).toBe(false);
        expect(window.status.models.filter(({ state }) => state.is === 'fitting')).toEqual([]);
      }),
    async open(path, models = []) {
      const opened = unwrap(
        await engine.open({ source: sourceOf(path), reading: {} }, { models, paper: 'A4' }),
      );
      window.work = {};
      window.edit(opened.work);
      return opened;
    },
    async recover(work) {
      const recovered = unwrap(await engine.recover(work));
      window.edit(work);
      return recovered;
    },
  };
  const session = new Session(
    { quick: pool, slow: pool, side: pool },
    folder,
    async ({ id }) => paths.get(id),
    {
      status: (status) => (window.status = status),
      fileProgress() {},
      recoveryFailed: (failure) => window.failures.push(failure),
      async adopt(offer) {
        window.offers.push(offer);
        await window.onOffer?.();
        if (offer.revision !== window.revision) return false;
        window.edit(offer.changes);
        return true;
      },
    },
  );
  const keepResults = vi.spyOn(session.folder, 'keepResults').mockImplementation(() => {});
  const engine = validated(engineApi(session), ENGINE_CALLS);
  onTestFinished(() => session.held?.close());
  return { engine, session, window, pool, folder, keepResults };
}

/** An engine on Iris, with these models fitted. */
export async function onIris(...models) {
  const started = startEngine();
  await started.window.open(IRIS, models);
  await started.window.settled();
  return started;
}
