import { z } from 'zod';
import type { NumberSetting } from './settings';

export const UNIT_SETTING: NumberSetting = {
  type: 'number',
  label: 'The unit',
  help: 'The step that this number’s odds ratio is for.',
  default: null,
  min: 0,
  aboveMin: true,
  max: 1e15,
};

/** The step of a number that its odds ratio is shown for. It changes no fit. */
export const unitSchema = z.object({ feature: z.string(), per: z.number().positive().max(UNIT_SETTING.max) });
export type Unit = z.infer<typeof unitSchema>;

/** Null goes back to the unit that Sepal chooses. */
export function withUnit(units: Unit[], feature: string, per: number | null): Unit[] {
  return [...units.filter((unit) => unit.feature !== feature), ...(per === null ? [] : [{ feature, per }])];
}
