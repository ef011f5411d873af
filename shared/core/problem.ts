import type { ColumnKind } from './work/reading';
import type { Settings } from './work/settings';
import type { PreparingStep } from './work/step';
import type { Task } from './work/task';
import type { ModelTerm } from './work/term';

/** A change that one click applies, to the model's settings, the task or the table. */
export interface Remedy {
  label: string;
  settings?: Settings;
  /** Is added to the model. */
  term?: ModelTerm;
  /** The task's lists are never given whole, since the user may have edited them since the remedy was offered. */
  task?: Partial<Omit<Task, 'features' | 'classes' | 'baselines'>>;
  leaveOut?: { features?: string[]; classes?: string[] };
  classOrder?: string[];
  step?: PreparingStep;
  /** Reads a column as another kind. */
  kind?: { column: string; kind: ColumnKind };
  /** Reads the file again, with letter case ignored in just these columns. */
  mergeCase?: string[];
  /** For the analyst to pair: the columns that a file lacks, and those of its own that nothing needs. */
  match?: { absent: string[]; spare: string[] };
}

/** A sentence for the analyst. Scripts rely on `code`. */
export interface Warning {
  code: string;
  message: string;
  remedy?: Remedy;
  /** The one column that it is about. It does not matter where that column is not used. */
  column?: string;
  /** Says what was done; nothing is in doubt. */
  note?: true;
}

/** Input that cannot be used, explained in the analyst's words. */
export class Problem extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly remedy?: Remedy,
  ) {
    super(message);
  }
}

/** Errors lose their fields between threads and processes, so failures travel as data. */
export type Outcome<T> = { ok: true; value: T } | { ok: false; problem: Warning };

export function explain(error: unknown): Warning {
  if (error instanceof Problem) return { code: error.code, message: error.message, remedy: error.remedy };
  const detail = error instanceof Error ? error.message : String(error);
  return { code: 'internal', message: `Sepal ran into a fault of its own: ${detail}` };
}

export function attemptNow<T>(work: () => T): Outcome<T> {
  try {
    return { ok: true, value: work() };
  } catch (error) {
    return { ok: false, problem: explain(error) };
  }
}

export async function attempt<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, problem: explain(error) };
  }
}

export function unwrap<T>(outcome: Outcome<T>): T {
  if (outcome.ok) return outcome.value;
  throw new Problem(outcome.problem.code, outcome.problem.message, outcome.problem.remedy);
}
