import type { Curve } from '@shared/core/curve';
import { attempt, unwrap } from '@shared/core/problem';
import { isEarlierVersion } from '@shared/pipeline/pipeline';
import { thinnedCurve } from '@shared/present/figures/history';
import type { FitState } from '@shared/queries/protocol';
import type { Fitted } from '@shared/queries/query';
import { splitsOf } from '@shared/task/folds';
import type { Result } from '@shared/validation/result';
import type { Pool, RunOptions } from '../threads/pool';
import type { Pools } from '../threads/pools';
import { JobCache, type JobChange } from './job-cache';
import type { PlannedFit, PlannedModel } from './plan';
import { runBlend, runFit } from './run-fit';

/** A fit expected to take longer waits for a click. */
const AUTOMATIC_SECONDS = 8;
/** A fit expected to take less runs on the quick pool. */
const QUICK_SECONDS = 0.5;
const RETIRED_BYTES = 200_000_000;

const ENGINE_DIED = {
  code: 'engine-died',
  message: 'The engine stopped during this fit, perhaps for lack of memory. It was not tried again.',
};

/** Starts, cancels and remembers the fits of the planned models. */
export class Fits {
  private readonly results: JobCache<Result>;
  private readonly overlays: JobCache<Curve>;
  /** What an earlier version fitted cannot be made again, so it is kept until a new fit has succeeded. */
  private readonly earlier = new Map<string, Result>();

  /** `blamed` holds the keys of the fits that an engine died in, which wait for a click. */
  constructor(
    private readonly pools: Pools,
    private readonly blamed: ReadonlySet<string>,
    onChange: (change: JobChange) => void,
  ) {
    this.results = new JobCache(RETIRED_BYTES, onChange);
    this.overlays = new JobCache(RETIRED_BYTES, onChange);
  }

  /** Cancels the fits of all other models. */
  follow(models: PlannedModel[]): void {
    this.results.follow(models.map(({ key }) => key));
    this.overlays.follow(models.flatMap(({ overlays }) => overlays.map(({ key }) => key)));
  }

  /** Starts the quick fits that have never been tried, and answers whether a model's was among them. */
  startAutomatic(models: PlannedModel[]): boolean {
    const isDue = ({ key, order, members = [] }: PlannedModel): boolean =>
      order.ok &&
      order.value.seconds <= AUTOMATIC_SECONDS &&
      !(this.results.state(key) || this.earlier.has(key) || this.blamed.has(key)) &&
      members.every(
        (member) =>
          isDue(member) || this.isSettled(member) || this.results.state(member.key)?.is === 'running',
      );
    const due = models.filter(isDue);
    for (const planned of due) void this.startModel(planned);
    for (const planned of models) {
      if (!this.result(planned) && this.results.state(planned.key)?.is !== 'running') continue;
      for (const overlay of planned.overlays)
        if (!this.overlays.state(overlay.key) && !this.blamed.has(overlay.key)) this.startOverlay(overlay);
    }
    return due.length > 0;
  }

  /** Starts whatever the model still lacks, and ends when its own fit does, however that goes. */
  async start(planned: PlannedModel): Promise<void> {
    const ended = this.startModel(planned);
    for (const overlay of planned.overlays) this.startOverlay(overlay);
    await ended;
  }

  cancel({ key, overlays }: PlannedModel): void {
    this.results.cancel([key]);
    this.overlays.cancel(overlays.map((overlay) => overlay.key));
  }

  running(): string[] {
    return [...this.results.running(), ...this.overlays.running()];
  }

  /** Takes up a result from a project or from an earlier engine. */
  load({ key }: Pick<PlannedModel, 'key'>, result: Result): void {
    if (isEarlierVersion(result.fit)) this.earlier.set(key, result);
    else this.results.put(key, result);
  }

  result({ key }: PlannedModel): Result | null {
    return this.results.value(key) ?? this.earlier.get(key) ?? null;
  }

  /** The overlays that have been fitted. */
  drawn({ overlays }: PlannedModel): (PlannedModel['overlays'][number] & { curve: Curve })[] {
    return overlays.flatMap((overlay) => {
      const curve = this.overlays.value(overlay.key);
      return curve ? [{ ...overlay, curve }] : [];
    });
  }

  state({ key, order }: PlannedModel, fitted: Fitted | undefined): FitState {
    const job = this.results.state(key);
    if (job?.is === 'running') return { is: 'fitting', ...job.progress };
    const death = this.blamed.has(key) ? ENGINE_DIED : undefined;
    const problem = job?.is === 'failed' ? job.problem : death;
    if (fitted) {
      const { result, evaluation, rule } = fitted;
      const warnings = result.warnings.filter(({ note }) => !note).length;
      const scores = { evaluation, cutoff: rule.cutoff, warnings, criteria: result.parts.criteria };
      const earlier = isEarlierVersion(result.fit);
      return { is: 'done', ...scores, earlier, problem: earlier ? problem : undefined };
    }
    if (!order.ok) return { is: 'failed', problem: order.problem };
    if (problem) return { is: 'failed', problem };
    return { is: 'waiting', seconds: order.value.seconds, cancelled: job !== undefined };
  }

  /** It has a result, or will get none unless the user asks again. */
  private isSettled(planned: PlannedModel): boolean {
    const state = this.results.state(planned.key)?.is;
    return (
      this.result(planned) !== null ||
      state === 'failed' ||
      state === 'cancelled' ||
      this.blamed.has(planned.key)
    );
  }

  /** Waits for a blend's members, and answers with those that have a result. */
  private async fitMembers(
    members: PlannedModel[],
    { onProgress }: RunOptions,
  ): Promise<{ name: string; result: Result }[]> {
    let ended = 0;
    await Promise.all(
      members.map(async (member) => {
        if (!this.isSettled(member)) await this.startModel(member);
        onProgress?.({ share: ++ended / (members.length + 1) });
      }),
    );
    return members.flatMap((member) => {
      const result = this.result(member);
      return result ? { name: member.model.name, result } : [];
    });
  }

  private async startModel({ key, order, members }: PlannedModel): Promise<void> {
    const fitting = this.results.run(key, async (options) => {
      const fit = unwrap(order);
      if (members)
        return runBlend(this.pools.side, fit.kind, await this.fitMembers(members, options), options);
      return runFit(this.poolFor(fit.seconds), fit, { ...options, priority: fit.seconds }, this.pools.quick);
    });
    await attempt(() => fitting);
    if (this.results.value(key)) this.earlier.delete(key);
  }

  private startOverlay({ key, order }: PlannedFit): void {
    void this.overlays.run(key, async ({ flag }) => {
      const fit = unwrap(order);
      const split = { ...splitsOf(fit.dataset.validation)[0], scores: false };
      const options = { flag, priority: fit.seconds };
      const { parts } = await this.poolFor(fit.seconds).run('split', { ...fit, split }, options);
      return thinnedCurve(parts.history?.logLikelihood ?? new Float64Array(0));
    });
  }

  private poolFor(seconds: number): Pool {
    return seconds < QUICK_SECONDS ? this.pools.quick : this.pools.slow;
  }
}
