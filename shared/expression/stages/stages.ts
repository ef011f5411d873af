import { exact, type Operand } from './build';
import type { Exact } from './operations';

/** One value of a row, which later stages read as the column `name`. */
export interface Stage {
  /** Plain enough for any database. */
  name: string;
  /** For a reader. */
  label: string;
  expression: Exact;
}

const LONGEST_STEM = 28;

export function namesRead(expression: Exact, into = new Set<string>()): Set<string> {
  if (expression.is === 'column') into.add(expression.name);
  if (expression.is === 'call') for (const arg of expression.args) namesRead(arg, into);
  return into;
}

/** Collects the stages of a calculation, so that a value that is used twice is written once. */
export class Stages {
  private readonly all: Stage[] = [];

  /** Gives what stands for the value from now on. */
  add(label: string, value: Operand): Exact {
    const expression = exact(value);
    return expression.is === 'call' ? this.keep(label, expression) : expression;
  }

  /** As `add`, but even a constant gets a stage. */
  keep(label: string, expression: Exact): Exact & { is: 'column' } {
    const words = label.toLowerCase().match(/[a-z][a-z\d]*/g) ?? ['value'];
    const name = `${words.join('_').slice(0, LONGEST_STEM)}_${this.all.length + 1}`;
    this.all.push({ name, label, expression });
    return { is: 'column', type: expression.type, name };
  }

  /** The stages with these names and all that they need, in order. */
  behind(names: string[]): Stage[] {
    const needed = new Set(names);
    return this.all
      .toReversed()
      .filter(({ name, expression }) => needed.has(name) && namesRead(expression, needed))
      .reverse();
  }
}
