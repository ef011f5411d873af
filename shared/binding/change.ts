import { z } from 'zod';
import type { Warning } from '../core/problem';

/** Each is a flag of `sepal rerun` too, and `what` is the flag's value. */
export const answerSchema = z.object({
  do: z.enum([
    'sheet',
    'detect',
    'rename',
    'drop',
    'add',
    'kind',
    'accept',
    'drop-step',
    'keep-step',
    'mend-step',
    'rename-class',
    'add-class',
    'drop-class',
    'merge-level',
    'without',
  ]),
  what: z.string(),
});
export type Answer = z.infer<typeof answerSchema>;

export interface Choice extends Answer {
  label: string;
  /** Sepal's guess. It is never applied unless it is given as an answer. */
  isLikely?: true;
}

/** One way in which a new table differs from the one that the work was done on. */
export interface Change extends Pick<Warning, 'code' | 'message'> {
  /** Until it has one, the table is not replaced. Without `choices`, only another file or reading mends it. */
  needsAnswer: boolean;
  choices: Choice[];
  /** The place among `choices` of the answer that was given. */
  chosen?: number;
  /** What happens without an answer, where there are choices and none is needed. */
  otherwise?: string;
}

export const isOpen = ({ needsAnswer, chosen }: Change): boolean => needsAnswer && chosen === undefined;

/** These change nothing in the work, unless they need an answer. */
const MINOR = [
  'new-level',
  'level-gone',
  'column-gone',
  'kind-changed',
  'column-respelled',
  'class-respelled',
  'reading-kept',
];

export const isMinor = ({ code, needsAnswer }: Change): boolean => !needsAnswer && MINOR.includes(code);

const MOST_CHOICES = 50;

/** Lists the changes, and finds the answer that was given to each. */
export class ChangeList {
  readonly changes: Change[] = [];

  constructor(private readonly answers: Answer[]) {}

  get hasOpen(): boolean {
    return this.changes.some(isOpen);
  }

  note(code: string, message: string): void {
    this.changes.push({ code, message, needsAnswer: false, choices: [] });
  }

  /** With `otherwise`, it needs no answer. */
  ask<Offered extends Choice>(
    code: string,
    message: string,
    offered: Offered[],
    otherwise?: string,
  ): Offered | undefined {
    const given = this.find(offered, (text) => text) ?? this.find(offered, (text) => text.toLowerCase());
    // The last is the way out, such as going on without a column.
    const shown = offered.filter(
      (choice, at) => at < MOST_CHOICES || at === offered.length - 1 || choice === given,
    );
    this.changes.push({
      code,
      message,
      needsAnswer: otherwise === undefined,
      choices: shown.map(({ do: verb, what, label, isLikely }) => ({
        do: verb,
        what,
        label,
        ...(isLikely && { isLikely }),
      })),
      ...(given && { chosen: shown.indexOf(given) }),
      ...(otherwise !== undefined && { otherwise }),
    });
    return given;
  }

  private find<Offered extends Choice>(
    offered: Offered[],
    fold: (text: string) => string,
  ): Offered | undefined {
    const found = offered.filter((choice) =>
      this.answers.some((answer) => answer.do === choice.do && fold(answer.what) === fold(choice.what)),
    );
    // Answers that contradict each other settle nothing.
    return found.length === 1 ? found[0] : undefined;
  }
}
