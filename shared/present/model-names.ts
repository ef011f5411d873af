/** The number that tells a model from an earlier one of the same name. */
const NUMBERED = / \(\d{1,2}\)$/;

export function freeName(wanted: string, others: { name: string }[]): string {
  const stem = wanted.replace(NUMBERED, '');
  let name = wanted;
  for (let number = 2; others.some((model) => model.name === name); number++) name = `${stem} (${number})`;
  return name;
}

/** A model that is recalibrated again says so only once. */
export function recalibratedName(name: string): string {
  const stem = name.replace(NUMBERED, '');
  return stem.endsWith(', recalibrated') ? stem : `${name}, recalibrated`;
}
