import type { Warning } from '@shared/core/problem';
import type { OnProgress } from '@shared/core/progress';
import type { Reading } from '@shared/core/work/reading';

/** Null where the file says that it is missing. A date is in days since 1970, and a time in seconds. */
export type Value = number | string | null;

export interface Variable {
  name: string;
  description?: string;
  type: 'number' | 'date' | 'string';
  valueLabels?: Map<Value, string>;
}

/** A file that declares its columns and their types, as those of SPSS, Stata and Parquet do. */
export interface Dataset {
  variables: Variable[];
  rowCount: number;
  /** A row may be overwritten by the next. */
  rows(progress: OnProgress): Iterable<Value[]>;
  warnings: Warning[];
  /** Asked once the rows are read. */
  reading(): Pick<Reading, 'format' | 'encoding'>;
}

/** The shortest decimal that a 32-bit number stands for: 39.1, and not 39.099998474121094. */
export function fromSingle(value: number): number {
  if (Number.isInteger(value) || !Number.isFinite(value)) return value;
  for (let digits = 6; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(9));
}
