import { quote } from '@shared/core/format';
import type { PreparingStep } from '@shared/core/work/step';
import type { ColumnSummary, TableSummary } from '@shared/present/table-summary';
import { plainNumberText } from '../../../components/typed-number';

/** What the fields of one kind of step are given. They are made afresh for another column. */
export interface StepFieldsProps {
  /** As it is before the step. */
  table: TableSummary;
  /** The step's place in the list. */
  place: number;
  /** The chosen column, for a kind that takes one. */
  column: ColumnSummary;
  /** Whether the column cannot be changed. */
  isSettled: boolean;
  edited?: PreparingStep;
}

export interface StepFields {
  /** The step, or what is still lacking. */
  read: () => PreparingStep | string | Promise<PreparingStep | string>;
}

/** The numbers that were typed, or what is wrong with them. */
export function readNumbers(typed: string[], lacking: string): number[] | string {
  const texts = typed.map((text) => text.trim()).filter(Boolean);
  const numbers = texts.map((text) => Number(plainNumberText(text, false)));
  const bad = numbers.findIndex((value) => !Number.isFinite(value));
  if (bad >= 0) return `${quote(texts[bad])} is not a number.`;
  return numbers.length > 0 ? numbers : lacking;
}
