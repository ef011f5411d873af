import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Task, Validation } from '@shared/core/work/task';
import type { DecisionFlags } from './decision-flags';
import { collect, parseNumber } from './flag-values';

export interface TaskFlags
  extends Partial<Pick<Task, 'ordered' | 'missing' | 'validation' | 'seed'>>, DecisionFlags {
  target: string;
  features?: string;
  classes?: string;
  positive?: string;
  baseline?: string[];
  group?: string;
  weights?: string;
  survey?: boolean;
  orderBy?: string;
}

function parseValidation(text: string): Validation {
  const [plan, amount, ...extra] = text.toLowerCase().split(':') as [string, string?, ...string[]];
  if (extra.length === 0) {
    if (plan === 'none' && amount === undefined) return { plan };
    if (plan === 'cv') return { plan, folds: parseNumber(amount ?? '5') };
    if (plan === 'holdout' || plan === 'ordered') return { plan, share: parseNumber(amount ?? '0.25') };
  }
  throw new InvalidArgumentError('Give cv:5, holdout:0.25, ordered:0.25 or none.');
}

export function addTaskFlags(command: Command): Command {
  return command
    .optionsGroup('The task:')
    .requiredOption('--target <column>', 'the column to predict')
    .option('--features <a,b>', 'the columns to predict from (default: all but IDs, texts and dates)')
    .option('--classes <a,b>', 'the classes to tell apart (default: all)')
    .option('--ordered', 'the classes have an order: that of --classes, or else of their numbers or scale')
    .option('--positive <class>', 'the positive one of two classes (default: 1, yes or true; else the rarer)')
    .option('--baseline <column=level>', "the level that a category's others are compared with", collect)
    .addOption(
      new Option(
        '--missing <rule>',
        'fill gaps by regression (the default) or with the median, or drop their rows',
      ).choices(['fill', 'median', 'drop']),
    )
    .option('--validation <plan>', 'cv:5 (the default), holdout:0.25, ordered:0.25 or none', parseValidation)
    .option(
      '--group <column>',
      'keep the rows that agree in this column within one fold, or none (default: a repeated patient or customer ID)',
    )
    .option('--weights <column>', 'weight the rows: whole numbers are counts, and any others survey weights')
    .option('--survey', 'take the weights as survey weights, even if they are whole')
    .option('--order-by <column>', 'the date or number that an ordered split follows')
    .option('--seed <n>', 'for the folds and the samplers (default: 1)', parseNumber);
}
