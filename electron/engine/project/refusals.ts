import { z } from 'zod';
import { quote } from '@shared/core/format';
import { Problem } from '@shared/core/problem';

/** What is wrong inside a file, as a clause. Whoever knows the file's name makes a `Problem` of it. */
export class Flaw extends Error {}

/** Contents that are legible, but not what this version expects. */
export class Misfit extends Flaw {}

export function insist(holds: boolean, flaw: string): asserts holds {
  if (!holds) throw new Flaw(flaw);
}

export function damaged(file: string, flaw: string): Problem {
  return new Problem('damaged-project', `${file} is damaged: ${flaw}. Open another copy of the project.`);
}

export function notAProject(file: string): Problem {
  return new Problem('not-a-project', `${file} is not a Sepal project.`);
}

export function fromNewerSepal(file: string, evidence: string): Problem {
  return new Problem('newer-project', `${file} needs a newer Sepal: ${evidence}. Update Sepal to open it.`);
}

export function parse<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const field = [...issue.path, ...(issue.code === 'unrecognized_keys' ? issue.keys : [])].join('.');
  throw new Misfit(field ? `${what} has no valid ${quote(field)}` : `${what} is missing`);
}

export const areDistinct = (names: string[]): boolean => new Set(names).size === names.length;
