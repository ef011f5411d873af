import { quote } from '../core/format';
import { Problem } from '../core/problem';
import type { PreparingStep } from '../core/work/step';
import { describeStep, kindOfStep, outputOfStep, readByStep } from './kinds';

/** A step, with its place in the list before the change. */
interface Placed {
  step: PreparingStep;
  place: number;
}

/**
 * Tells columns apart whatever they are called, as the steps go by. A renamed column stays itself, but a logarithm is
 * another column: a later step that reads one must never be handed the other.
 */
class Identities {
  private readonly ofName = new Map<string, string>();

  constructor(names: string[]) {
    for (const name of names) this.ofName.set(name, `file ${name}`);
  }

  of(name: string): string | undefined {
    return this.ofName.get(name);
  }

  nameOf(identity: string): string | undefined {
    return [...this.ofName].find(([, other]) => other === identity)?.[0];
  }

  pass({ step, place }: Placed): void {
    if (step.do === 'join')
      for (const { other, name } of step.columns) this.ofName.set(name, `step ${place} ${other}`);
    const output = outputOfStep(step);
    if (!output || output.name === output.replaces) return;
    const replaced = output.replaces === undefined ? '' : (this.of(output.replaces) ?? '');
    if (output.replaces !== undefined) this.ofName.delete(output.replaces);
    this.ofName.set(output.name, output.keepsCells ? replaced : `step ${place} ${replaced}`);
  }
}

/** The steps in their new order, each reading the columns that it read, under the names that they now have there. */
function rewire(names: string[], before: PreparingStep[], after: Placed[]): PreparingStep[] {
  const old = new Identities(names);
  const readBy = before.map((step, place) => {
    const read = new Map(readByStep(step).map((name) => [name, old.of(name)]));
    old.pass({ step, place });
    return read;
  });
  const now = new Identities(names);
  return after.map(({ step, place }) => {
    const rename = (name: string): string => {
      const identity = readBy[place].get(name);
      const found = identity === undefined ? name : now.nameOf(identity);
      if (found !== undefined) return found;
      const message = `Step ${place + 1} needs ${quote(name)}, which would not be there for it: ${describeStep(step)} Change or remove that step first.`;
      throw new Problem('step-needed', message);
    };
    const rewired = step === before[place] ? kindOfStep(step).renameReads(step, rename) : step;
    now.pass({ step: rewired, place });
    return rewired;
  });
}

export type StepRevision =
  { do: 'remove-step' } | { do: 'edit-step'; edited: PreparingStep } | { do: 'move-step'; by: number };

/** Removes, edits or moves the step at `place`. `names` are the file's columns. Throws where a step would lose a column. */
export function reviseSteps(
  names: string[],
  steps: PreparingStep[],
  place: number,
  revision: StepRevision,
): PreparingStep[] {
  const placed = steps.map((step, at) => ({ step, place: at }));
  const [taken] = placed.splice(place, 1);
  if (revision.do === 'edit-step') placed.splice(place, 0, { step: revision.edited, place });
  if (revision.do === 'move-step') placed.splice(Math.max(0, place + revision.by), 0, taken);
  return rewire(names, steps, placed);
}
