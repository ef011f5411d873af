import { max, maxIndex, range, sum } from 'd3-array';
import { Problem } from '../../core/problem';
import type { Value } from '../../expression/expression';
import { call, equals } from '../../expression/stages/build';
import { valueOfConstant, type Exact } from '../../expression/stages/operations';
import type { Stage } from '../../expression/stages/stages';
import { columnLetters } from '../../table/column-letters';
import { SERIAL_OF_1970 } from '../../table/parse-date';

/** Excel allows 8,192 characters, 64 levels of functions, 255 arguments, and 255 characters in a text. */
const MOST = { characters: 7000, depth: 50, args: 50, text: 255 };
const SHORTEST_TABLE = 4;
const DIGITS = `{${range(10)
  .map((digit) => `"${digit}"`)
  .join()}}`;
const FUNCTIONS = {
  power: 'POWER',
  abs: 'ABS',
  sqrt: 'SQRT',
  ln: 'LN',
  log10: 'LOG10',
  exp: 'EXP',
  floor: 'INT',
  min: 'MIN',
  max: 'MAX',
  and: 'AND',
  or: 'OR',
  not: 'NOT',
  lower: 'LOWER',
  replace: 'SUBSTITUTE',
  mid: 'MID',
  length: 'LEN',
};

type Call = Exact & { is: 'call' };

interface Printed {
  text: string;
  depth: number;
}

/** A column of the sheet Tables. */
export interface TableColumn {
  label: string;
  values: Value[];
}

const argOf = (name: Call['name'], ...args: Exact[]): Call => ({
  is: 'call',
  name,
  type: args[args.length - 1].type,
  args,
});

/** The same, with no more arguments than a function takes, and a `case` as one IF within another. */
function narrowed(expression: Call): Call {
  const { name, args } = expression;
  if (name === 'case' && args.length > 3)
    return { ...expression, args: [args[0], args[1], { ...expression, args: args.slice(2) }] };
  if (name === 'lookup' && args.length < 2 * SHORTEST_TABLE)
    return narrowed(
      argOf(
        'case',
        ...range(2, args.length, 2).flatMap((at) => [equals(args[0], args[at]), args[at + 1]]),
        args[1],
      ),
    );
  if (name === 'in' && args.length <= SHORTEST_TABLE)
    return argOf('or', ...args.slice(1).map((arg) => equals(args[0], arg)));
  if (!['+', 'and', 'or'].includes(name) || args.length <= MOST.args) return expression;
  return narrowed({
    ...expression,
    args: range(0, args.length, MOST.args).map((at) => call(name, ...args.slice(at, at + MOST.args))),
  });
}

/** A spreadsheet compares 15 digits, so a limit with more is moved to the 15 that part typed numbers in the same way. */
function comparison({ name, args: [a, b] }: Call, [left, right]: string[]): string {
  if (a.type === 'text')
    throw new Problem(
      'cannot-export',
      'A formula puts texts in order with < or >, which Excel does by other rules. Export the model as SQL.',
    );
  const limit = b.is === 'constant' ? b.value : null;
  const shown = typeof limit === 'number' ? Number(limit.toPrecision(15)) : null;
  if (shown === null || shown === limit) return `(${left}${name}${right})`;
  return `(${left}${shown < Number(limit) ? '<=' : '<'}${shown})`;
}

/** Turns stages into the columns of the sheet Workings, as formulas for its second row. A blank is the empty text. */
export class FormulaWriter {
  /** A part of a formula that would be too long gets a column of its own. */
  readonly columns: (Stage & { formula: string })[] = [];
  private readonly placeOf = new Map<string, number>();
  private readonly tableOf = new Map<string, string>();
  private label = '';

  /** The first column of Workings is not a stage's. `cellOf` gives the pasted cell of an input. */
  constructor(
    readonly tables: TableColumn[],
    private readonly cellOf: (input: string) => string,
  ) {}

  add(stage: Stage): void {
    this.label = stage.label;
    this.keep(stage, this.print(stage.expression).text);
  }

  lettersOf(name: string): string {
    return columnLetters(this.placeOf.get(name) ?? 0);
  }

  private keep(stage: Stage, formula: string): Printed {
    this.placeOf.set(stage.name, this.columns.push({ ...stage, formula }));
    return { text: `${this.lettersOf(stage.name)}2`, depth: 0 };
  }

  private table(label: string, values: Value[]): string {
    const key = JSON.stringify(values);
    const known = this.tableOf.get(key);
    if (known) return known;
    const letters = columnLetters(this.tables.push({ label: `${this.label} (${label})`, values }) - 1);
    const cells = `Tables!$${letters}$2${values.length > 1 ? `:$${letters}$${values.length + 1}` : ''}`;
    this.tableOf.set(key, cells);
    return cells;
  }

  private constant(value: Value): string {
    if (typeof value === 'number') return Number.isNaN(value) ? '""' : String(value).toUpperCase();
    return value.length > MOST.text || /\p{Cc}|_x/u.test(value)
      ? this.table('text', [value])
      : `"${value.replaceAll('"', '""')}"`;
  }

  private print(expression: Exact): Printed {
    if (expression.is === 'column') return { text: `${this.lettersOf(expression.name)}2`, depth: 0 };
    if (expression.is === 'constant') return { text: this.constant(valueOfConstant(expression)), depth: 0 };
    const own = narrowed(expression);
    const args = own.name === 'in' || own.name === 'lookup' ? own.args.slice(0, 1) : own.args;
    const parts = args.map((arg) => this.print(arg));
    const setApart = (at: number): void => {
      const stage = {
        name: `part ${this.columns.length}`,
        label: `${this.label} (a part)`,
        expression: args[at],
      };
      parts[at] = this.keep(stage, `IFERROR(${parts[at].text},"")`);
    };
    parts.forEach(({ depth }, at) => depth >= MOST.depth && setApart(at));
    while (sum(parts, ({ text }) => text.length) > MOST.characters)
      setApart(maxIndex(parts, ({ text }) => text.length));
    return {
      text: this.spelled(
        own,
        parts.map(({ text }) => text),
      ),
      depth: 1 + (max(parts, ({ depth }) => depth) ?? 0),
    };
  }

  /** MATCH and VLOOKUP ignore letter case and take * and ? as wildcards, so keys are compared one by one. */
  private spelled(expression: Call, parts: string[]): string {
    const { name, args } = expression;
    const [a, b] = parts;
    const values = args.map((arg) => (arg.is === 'constant' ? valueOfConstant(arg) : NaN));
    const same = (x: string, y: string): string =>
      args[0].type === 'text' ? `EXACT(${x},${y})` : `(${x}=${y})`;
    const cell = (): string => this.cellOf(String(values[0]));
    switch (name) {
      case '+':
      case '-':
      case '*':
      case '/':
      case '&':
        return `(${parts.join(name)})`;
      case '=':
        return same(a, b);
      case '<':
      case '<=':
        return comparison(expression, parts);
      case 'isBlank':
        return `(${a}="")`;
      case 'case':
        return `IF(${parts.join()})`;
      case 'in':
        return `(SUMPRODUCT(--${same(this.table('list', values.slice(1)), a)})>0)`;
      case 'lookup': {
        const keys = this.table(
          'key',
          values.filter((_, at) => at > 1 && at % 2 === 0),
        );
        const found = this.table('value; the last is for any other', [
          ...values.filter((_, at) => at > 1 && at % 2 === 1),
          values[1],
        ]);
        const last = values.length / 2;
        return `INDEX(${found},${last}+SUMPRODUCT(${same(keys, a)}*(ROW(${keys})-${last + 1})))`;
      }
      case 'position':
        return `IFERROR(FIND(${b},${a}),0)`;
      case 'hasDigit':
        return `(SUMPRODUCT(--ISNUMBER(FIND(${DIGITS},${a})))>0)`;
      case 'parseNumber':
        return `IF(${a}="","",IFERROR(_xlfn.NUMBERVALUE(${a},".","|"),""))`;
      case 'numberText':
        return `SUBSTITUTE(${a}&"",",",".")`;
      case 'cellText':
        return `IF(ISLOGICAL(${cell()}),IF(${cell()},"TRUE","FALSE"),IF(ISNUMBER(${cell()}),SUBSTITUTE(${cell()}&"",",","."),IFERROR(TRIM(SUBSTITUTE(${cell()}&"","\u00a0"," ")),"")))`;
      case 'cellNumber':
        return `IF(ISNUMBER(${cell()}),${cell()}+0,"")`;
      case 'cellDate':
        return `IF(ISNUMBER(${cell()}),${cell()}-${SERIAL_OF_1970},"")`;
      case 'joined':
        throw new Error('A workbook joins nothing');
      default:
        return `${FUNCTIONS[name]}(${parts.join()})`;
    }
  }
}
