import type { Command } from 'commander';
import type { Answer, Change } from '@shared/binding/change';
import { collect } from './flag-values';
import { printable, shellWord } from './text';

/** `--sheet` and `--kind` are reading flags already. */
const FLAGS: Record<Exclude<Answer['do'], 'sheet' | 'kind'>, [value: string, help: string]> = {
  rename: ['old=new', 'a column has another name'],
  drop: ['column', 'go on without a column that is gone'],
  add: ['column', 'use a new column as a feature'],
  accept: ['column', 'take a column as it is now'],
  'rename-class': ['old=new', 'a class has another name'],
  'add-class': ['class', 'predict a new class too'],
  'drop-class': ['class', 'go on without a class, new or gone'],
  'merge-level': ['column:new=known', 'count a new level as a known one'],
  'drop-step': ['n', 'remove a step'],
  'keep-step': ['n', 'keep an append whose rows would have blanks, or be there twice'],
  'mend-step': ['n', 'mend a step in the way that is offered'],
  without: ['role', 'go on without the group, weights, order or test'],
  detect: ['reading', 'work out how to read the file, in place of what was set'],
};

export function addAnswerFlags(command: Command): Command {
  command.optionsGroup('Answers (each may be repeated):');
  for (const [name, [value, help]] of Object.entries(FLAGS))
    command.option(`--${name} <${value}>`, help, collect);
  return command.optionsGroup('Options:');
}

export function answersOf(command: Command): Answer[] {
  return command.options.flatMap((option) => {
    const name = option.name();
    const given = Object.hasOwn(FLAGS, name)
      ? (command.getOptionValue(option.attributeName()) as string[] | undefined)
      : undefined;
    return given?.map((what) => ({ do: name as Answer['do'], what })) ?? [];
  });
}

const MOST_PRINTED = 6;

/** The flags that would answer a change. The last is the way out, and so is always there. */
export function flagsFor({ choices }: Change): { flag: string; label: string }[] {
  return choices
    .filter((_, at) => at < MOST_PRINTED || at === choices.length - 1)
    .map(({ do: name, what, label }) => ({ flag: `--${name} ${shellWord(what)}`, label }));
}

export function printQuestion(change: Change): string {
  return [change.message, ...flagsFor(change).map(({ flag, label }) => `  ${label}: ${flag}`)]
    .map(printable)
    .join('\n');
}
