/** The options of a choice among names. */
export function nameOptions(names: readonly string[]): { value: string; label: string }[] {
  return names.map((name) => ({ value: name, label: name }));
}
