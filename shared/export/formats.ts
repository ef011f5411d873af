import type { AnyModelKind } from '../models/model';

export const MODEL_FORMATS = ['sql', 'xlsx'] as const;
export type ModelFormat = (typeof MODEL_FORMATS)[number];

export function canExport(
  { expressions, sqlOnly }: Pick<AnyModelKind, 'expressions' | 'sqlOnly'>,
  format: ModelFormat,
): boolean {
  return expressions !== undefined && (format === 'sql' || !sqlOnly);
}
