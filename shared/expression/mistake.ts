import { Problem } from '../core/problem';

/** From one character of a formula up to, and without, another. */
export interface FormulaSpan {
  start: number;
  end: number;
}

export class FormulaMistake extends Problem {
  readonly span: FormulaSpan;

  constructor(message: string, { start, end }: FormulaSpan) {
    super('bad-formula', message);
    this.span = { start, end };
  }
}
