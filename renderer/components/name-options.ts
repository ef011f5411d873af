import { shortNames } from '@shared/core/short-names';

const LONGEST = 30;

/** The options of a choice among columns. A closed select cuts off the end, where long names often differ. */
export function nameOptions(
  names: string[],
  most: number = LONGEST,
): { value: string; label: string; title?: string }[] {
  return shortNames(names, most).map((label, at) => ({
    value: names[at],
    label,
    title: label === names[at] ? undefined : names[at],
  }));
}
