import type { FitContext, LiveCurves, Step } from '../models/model';
import { createRandom } from '../numerics/random';

/** What the thread that runs a fit provides. */
export interface Host {
  poll: () => void;
  progress: (share: number, live?: () => LiveCurves) => void;
  /** Milliseconds, on a clock that all threads share. */
  now: () => number;
  runSteps: (step: Step, runs: StepRun[]) => Promise<unknown[]>;
}

export interface Stream {
  final: boolean;
  /** Names the random stream: seed, fold, then a pair of numbers for each parallel map. */
  path: number[];
}

export interface StepRun extends Stream {
  input: unknown;
}

export function createContext({ final, path }: Stream, host: Host): FitContext {
  let maps = 0;
  return {
    final,
    random: createRandom(path),
    poll: host.poll,
    // The user watches the final fit; the folds' curves would only crowd it.
    progress: final ? host.progress : (share) => host.progress(share),
    map: <Input, Output>(step: Step<Input, Output>, inputs: Input[]) => {
      const call = maps++;
      const runs = inputs.map((input, index) => ({ input, final, path: [...path, call, index] }));
      return host.runSteps(step, runs) as Promise<Output[]>;
    },
  };
}

export function runStep(step: Step, run: StepRun, host: Host): unknown {
  return step.run(run.input as never, createContext(run, host));
}
