import type { Progress } from '../core/progress';
import type { FitContext, Subtask } from '../models/model';
import { createRandom } from '../numerics/random/random';

/** What the thread that runs a fit provides. */
export interface Host {
  poll: () => void;
  progress: Progress;
  /** Milliseconds, on a clock that all threads share. */
  now: () => number;
  runSubtasks: (subtask: Subtask, runs: SubtaskRun[]) => Promise<SubtaskOutcome[]>;
}

export interface Stream {
  final: boolean;
  /** Names the random stream: seed, fold, then a pair of numbers for each parallel map. */
  path: number[];
}

export interface SubtaskRun extends Stream {
  input: unknown;
}

/** When some work began and ended, on the host's clock. */
export type Span = [start: number, end: number];

export interface SubtaskOutcome {
  output: unknown;
  span: Span;
}

export function createContext({ final, path }: Stream, host: Host): FitContext {
  let maps = 0;
  return {
    final,
    random: createRandom(path),
    poll: host.poll,
    // The user watches the final fit; the folds' curves would only crowd it.
    progress: final ? host.progress : (share) => host.progress(share),
    map: async <Input, Output>(subtask: Subtask<Input, Output>, inputs: Input[]) => {
      const call = maps++;
      const runs = inputs.map((input, index) => ({ input, final, path: [...path, call, index] }));
      return (await host.runSubtasks(subtask, runs)).map(({ output }) => output as Output);
    },
  };
}

export function runSubtask(subtask: Subtask, run: SubtaskRun, host: Host): SubtaskOutcome {
  const start = host.now();
  const output = subtask.run(run.input as never, createContext(run, host));
  return { output, span: [start, host.now()] };
}
