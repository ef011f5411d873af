import type { Curve } from '@shared/core/curve';
import { unwrap } from '@shared/core/problem';
import type { Task } from '@shared/core/work/task';
import { resolveDecision, type Decision } from '@shared/metrics/cutoff';
import { evaluate, type Evaluation } from '@shared/metrics/metrics';
import { thinnedCurve } from '@shared/present/figures/history';
import { MOST_COEFFICIENTS, viewResult, type ResultView } from '@shared/present/result-view';
import type { FitState } from '@shared/queries/protocol';
import { splitsOf } from '@shared/task/folds';
import type { Result } from '@shared/validation/result';
import { decisionKey, type PlannedFit, type PlannedModel } from './plan';
import type { Pool } from './pool';
import { runFit } from './run-fit';
import { Runs } from './runs';

/** A fit expected to take longer waits for a click. */
const AUTOMATIC_SECONDS = 8;
/** A fit expected to take less runs on threads of its own, so that a slider never queues behind a long fit. */
const QUICK_SECONDS = 0.5;

export interface Pools {
  quick: Pool;
  slow: Pool;
  /** For all that takes seconds and is no fit, which would hold up a slider on the one and wait for minutes on the other. */
  side: Pool;
}

export interface Decided {
  key: string;
  rule: Decision;
  evaluation: Evaluation;
}

/** Starts, cancels and remembers the fits of the planned models. */
export class Fits {
  private readonly results: Runs<Result>;
  private readonly overlays: Runs<Curve>;
  private readonly decisions = new WeakMap<Result, Decided>();

  constructor(
    private readonly pools: Pools,
    onChange: (change: 'progress' | 'end') => void,
  ) {
    this.results = new Runs(onChange);
    this.overlays = new Runs(onChange);
  }

  /** Returns whether it started a model's fit. */
  follow(models: PlannedModel[]): boolean {
    this.results.keepOnly(models.map(({ key }) => key));
    this.overlays.keepOnly(models.flatMap(({ overlays }) => overlays.map(({ key }) => key)));
    let started = false;
    for (const planned of models) {
      const isQuick = planned.order.ok && planned.order.value.seconds <= AUTOMATIC_SECONDS;
      if (isQuick && !this.has(planned.key)) {
        this.startModel(planned);
        started = true;
      }
      if (lacks(this.results, planned)) continue;
      // One that failed or was cancelled waits for a click, as a model does.
      for (const overlay of planned.overlays) if (!this.overlays.get(overlay.key)) this.startOverlay(overlay);
    }
    return started;
  }

  /** Starts whatever the model still lacks. */
  start(planned: PlannedModel): void {
    if (!planned.order.ok) return;
    if (lacks(this.results, planned)) this.startModel(planned);
    for (const overlay of planned.overlays) if (lacks(this.overlays, overlay)) this.startOverlay(overlay);
  }

  cancel(planned: PlannedModel): void {
    this.results.cancel(planned.key);
    for (const { key } of planned.overlays) this.overlays.cancel(key);
  }

  has(key: string): boolean {
    return this.results.get(key) !== undefined;
  }

  /** Takes up a result from a project or from an earlier engine. */
  seed(key: string, value: Result): void {
    this.results.settle(key, { is: 'done', value });
  }

  blame(models: string[], overlays: string[]): void {
    const message = 'The engine stopped during this fit, perhaps for lack of memory. It was not tried again.';
    const failed = { is: 'failed', problem: { code: 'engine-died', message } } as const;
    for (const key of models) this.results.settle(key, failed);
    for (const key of overlays) this.overlays.settle(key, failed);
  }

  overlaying({ overlays }: PlannedModel): string[] {
    return overlays.map(({ key }) => key).filter((key) => this.overlays.get(key)?.is === 'running');
  }

  result(planned: PlannedModel): Result | null {
    return this.results.value(planned.key);
  }

  /** The task's cut-off and threshold as they apply to this result, and the scores that follow. */
  decided(result: Result, task: Task): Decided {
    const key = decisionKey(task);
    const known = this.decisions.get(result);
    if (known?.key === key) return known;
    const rule = resolveDecision(result, task);
    const decided = { key, rule, evaluation: evaluate(result.scored, result.ranking, rule) };
    this.decisions.set(result, decided);
    return decided;
  }

  view(
    planned: PlannedModel,
    result: Result,
    mostCoefficients: number = MOST_COEFFICIENTS.onScreen,
  ): ResultView {
    const others = planned.overlays.flatMap(({ key, curveName }) => {
      const curve = this.overlays.value(key);
      return curve ? [{ ...curve, name: curveName }] : [];
    });
    return viewResult(result, { ownName: planned.curveName, others }, mostCoefficients);
  }

  state(planned: PlannedModel, task: Task): FitState {
    if (!planned.order.ok) return { is: 'failed', problem: planned.order.problem };
    const run = this.results.get(planned.key);
    if (run?.is === 'running') return { is: 'fitting', ...run.progress };
    if (run?.is === 'failed') return run;
    if (run?.is !== 'done')
      return { is: 'waiting', seconds: planned.order.value.seconds, cancelled: run !== undefined };
    const drawn = planned.overlays.filter(({ key }) => this.overlays.value(key));
    const { rule, evaluation } = this.decided(run.value, task);
    return {
      is: 'done',
      evaluation,
      cutoff: rule.cutoff,
      warnings: run.value.warnings.filter(({ note }) => !note).length,
      criteria: run.value.parts.criteria,
      viewKey: [planned, ...drawn].map(({ key }) => key).join(),
    };
  }

  private startModel({ key, order }: PlannedFit): void {
    const fit = unwrap(order);
    this.results.start(key, (options) =>
      runFit(this.poolFor(fit.seconds), fit, { ...options, priority: fit.seconds }),
    );
  }

  private startOverlay({ key, order }: PlannedFit): void {
    this.overlays.start(key, async ({ flag }) => {
      const fit = unwrap(order);
      const split = { ...splitsOf(fit.dataset.validation)[0], scores: false };
      const { parts } = await this.poolFor(fit.seconds).run(
        'split',
        { ...fit, split },
        { flag, priority: fit.seconds },
      );
      return thinnedCurve(parts.history?.logLikelihood ?? new Float64Array(0));
    });
  }

  private poolFor(seconds: number): Pool {
    return seconds < QUICK_SECONDS ? this.pools.quick : this.pools.slow;
  }
}

function lacks(runs: Runs<Result> | Runs<Curve>, { key }: PlannedFit): boolean {
  const state = runs.get(key)?.is;
  return state !== 'running' && state !== 'done';
}
