import { quote, quoteList } from '../../core/format';
import type { Warning } from '../../core/problem';
import type { TrainingData } from '../model';
import type { Separation } from './separation';

export function describeSeparation(separation: Separation, { classes, terms }: TrainingData): string {
  const names = quoteList(separation.classes.map((index) => classes[index]));
  const all = separation.classes.length === classes.length;
  if (separation.extent === 'whole') {
    return `The features separate ${names}${all ? '' : ' from the other classes'} perfectly`;
  }
  if (separation.term === undefined) return `The features separate some rows of ${names} perfectly`;
  const term = quote(terms[separation.term].name);
  return all
    ? `The term ${term} separates some rows of ${names} perfectly`
    : `The term ${term} rules ${names} in or out for some rows`;
}

export function separationWarning(separation: Separation, data: TrainingData): Warning {
  return {
    code: 'separation',
    message: `${describeSeparation(separation, data)}, so the weights would grow for ever and no best fit exists.`,
    remedy: { label: 'Add a penalty of 1', settings: { l2: 1 } },
  };
}
