import { InvalidArgumentError, type Command } from 'commander';
import { Problem } from '@shared/core/problem';
import type { OutcomeValues, Task } from '@shared/core/work/task';
import { parseAmountFlag, parseNumber } from './flag-values';

export interface DecisionFlags {
  cutoff?: number;
  threshold?: number;
  costs?: [miss: number, alarm: number];
  recall?: number;
  values?: OutcomeValues;
  budget?: { rows: number; outOf: number };
}

function parseCosts(text: string): DecisionFlags['costs'] {
  const costs = text.split(':');
  if (costs.length !== 2) throw new InvalidArgumentError('Give two costs, such as 10:1.');
  return [parseNumber(costs[0]), parseNumber(costs[1])];
}

function parseValues(text: string): OutcomeValues {
  const values = text.split(':');
  if (values.length !== 4) throw new InvalidArgumentError('Give four values, such as 130:-20:0:0.');
  const [truePositive, falsePositive, falseNegative, trueNegative] = values.map(parseAmountFlag);
  return { truePositive, falsePositive, falseNegative, trueNegative };
}

function parseBudget(text: string): DecisionFlags['budget'] {
  const parts = text.replace(/%$/, ':100').split(':');
  if (parts.length !== 2)
    throw new InvalidArgumentError('Give rows out of rows, such as 200:5000, or a share, such as 4%.');
  return { rows: parseAmountFlag(parts[0]), outOf: parseAmountFlag(parts[1]) };
}

export function addDecisionFlags(command: Command): Command {
  return command
    .optionsGroup('From probabilities to decisions:')
    .option('--cutoff <p>', 'of two classes, predict the positive one above this (default: 0.5)', parseNumber)
    .option('--threshold <p>', 'leave a row undecided unless a probability is above this', parseNumber)
    .option(
      '--costs <miss:alarm>',
      'choose the cut-off from the costs of a miss and a false alarm',
      parseCosts,
    )
    .option('--recall <share>', 'choose the cut-off that finds this share of the positive class', parseNumber)
    .option(
      '--values <tp:fp:fn:tn>',
      'choose the cut-off from what a find, a false alarm, a miss and any other row are worth',
      parseValues,
    )
    .option(
      '--budget <rows:of>',
      'act on the likeliest rows: so many out of so many, or a share such as 4%',
      parseBudget,
    );
}

export function cutoffRuleOf({ cutoff, costs, recall, values, budget }: DecisionFlags): Task['cutoffRule'] {
  if ([cutoff, costs, recall].filter((flag) => flag !== undefined).length > 1) {
    throw new Problem('bad-task', 'Give only one of --cutoff, --costs and --recall.');
  }
  if ([cutoff ?? costs ?? recall, values, budget].filter((flag) => flag !== undefined).length > 1) {
    throw new Problem(
      'bad-task',
      '--values and --budget each set the cut-off, so give no other flag that does.',
    );
  }
  if (values) return { by: 'values', ...values };
  if (budget) return { by: 'budget', ...budget };
  if (costs) return { by: 'costs', miss: costs[0], alarm: costs[1] };
  return recall === undefined ? null : { by: 'recall', recall };
}
