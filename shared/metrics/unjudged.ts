import type { Scored } from './scored';

/**
 * The classes whose rows all lie in one fold, as a single row or group does. The fit that scored them
 * never saw the class, so their scores say nothing about the model.
 */
export function unjudgedClasses({ classes, truth, foldOf }: Scored): number[] {
  if (!foldOf) return [];
  const [NONE, SEVERAL] = [-1, -2];
  const onlyFold = new Int32Array(classes.length).fill(NONE);
  for (let row = 0; row < truth.length; row++) {
    const k = truth[row];
    if (onlyFold[k] !== foldOf[row]) onlyFold[k] = onlyFold[k] === NONE ? foldOf[row] : SEVERAL;
  }
  return [...classes.keys()].filter((k) => onlyFold[k] >= 0);
}
