/** A formula column in exact operations, with its rules for blanks, near equality and letter case spelled out. */
import type { Expression } from '../expression/expression';
import type { FunctionName } from '../expression/functions';
import { ROUNDING_ERROR } from '../expression/scalars';
import {
  allOf,
  anyOf,
  below,
  blank,
  blankIf,
  call,
  cases,
  choose,
  clamp,
  equals,
  exact,
  ifBlank,
  isBlank,
  minus,
  over,
  plus,
  times,
  type Branch,
  type Operand,
} from '../expression/stages/build';
import type { Exact } from '../expression/stages/operations';
import type { Stages } from '../expression/stages/stages';
import { END_DAY, FIRST_DAY } from '../table/table';
import { datePartsOf, daysOf, quotient, remainder } from './calendar';
import { filledText, lowerCase, textFrom } from './texts';

/** The logarithms of about the largest and the smallest number. Beyond them a database fails, or gives infinity. */
const [OVERFLOW, UNDERFLOW] = [709.78, -744];
const HALF_THE_LARGEST = 8.98e307;

interface Scope {
  label: string;
  stages: Stages;
  /** The texts whose letters may be compared. */
  known: string[];
}

type Translation = (args: Exact[], scope: Scope) => Exact;

const abs = (x: Operand): Exact => call('abs', x);
const floor = (x: Operand): Exact => call('floor', x);
const size = (x: Exact): Exact => call('ln', abs(x));
const length = (text: Exact): Exact => call('length', text);
const isWhole = (x: Exact): Exact => equals(x, floor(x));
const truncated = (x: Exact): Exact => choose(below(x, 0), minus(0, floor(abs(x))), floor(x));
const asNumber = (test: Exact): Exact => choose(test, 1, 0);
const inRange = (logarithm: Exact): Branch[] => [
  [below(OVERFLOW, logarithm), blank()],
  [below(logarithm, UNDERFLOW), 0],
];
const small = (text: Exact, { known, label, stages }: Scope): Exact => lowerCase(text, known, label, stages);

export const truthAsText = (truth: Exact): Exact =>
  blankIf([isBlank(truth)], choose(equals(truth, 1), 'TRUE', 'FALSE'));

function added(name: '+' | '-'): Translation {
  return ([a, b]) =>
    blankIf([below(HALF_THE_LARGEST, abs(call(name, over(a, 2), over(b, 2))))], call(name, a, b));
}

function divided(a: Exact, b: Exact): Exact {
  return cases([[equals(b, 0), blank()], [equals(a, 0), 0], ...inRange(minus(size(a), size(b)))], over(a, b));
}

function comparison(less: number, same: number, more: number): Translation {
  return (args, scope) => {
    const isText = args[0].type === 'text';
    const [a, b] = isText ? args.map((text) => small(text, scope)) : args;
    const near = isText
      ? anyOf()
      : allOf(
          below(abs(minus(a, b)), times(ROUNDING_ERROR, abs(a))),
          call('not', allOf(isWhole(a), isWhole(b))),
        );
    return choose(anyOf(equals(a, b), near), same, choose(below(a, b), less, more));
  };
}

function textTest(holds: (text: Exact, part: Exact) => Exact): Translation {
  return ([text, part], scope) => asNumber(holds(small(text, scope), small(part, scope)));
}

const lastOf = (text: Exact, count: Exact): Exact =>
  textFrom(text, call('max', plus(minus(length(text), count), 1), 1));
const countIn = (text: Exact, count: Exact): Exact => floor(call('min', call('max', count, 0), length(text)));

function rounded([x, decimals]: Exact[], { label, stages }: Scope): Exact {
  const add = (value: Exact): Exact => stages.add(label, blankIf([isBlank(x), isBlank(decimals)], value));
  const scale = add(call('power', 10, floor(clamp(abs(decimals), 0, 100))));
  const isCoarse = below(decimals, 0);
  const scaled = add(choose(isCoarse, over(abs(x), scale), times(call('min', abs(x), 1e15), scale)));
  // 1.005 is stored as a little less, and still rounds up.
  const whole = floor(plus(scaled, 0.5, times(1e-15, clamp(scaled, 0.1, 1e13))));
  const result = times(choose(below(x, 0), -1, 1), choose(isCoarse, times(whole, scale), over(whole, scale)));
  return choose(below(scaled, 1e15), result, x);
}

export function dateAsText(date: Exact, label: string, stages: Stages): Exact {
  const { year, month, day, second } = datePartsOf(date, label, stages);
  const padded = (part: Exact, digits = 2): Exact =>
    call(
      'mid',
      call('numberText', stages.add(label, blankIf([isBlank(date)], plus(part, 10 ** digits)))),
      2,
      digits,
    );
  const time = call(
    '&',
    ' ',
    padded(quotient(second, 3600)),
    ':',
    padded(remainder(quotient(second, 60), 60)),
    ':',
    padded(remainder(second, 60)),
  );
  return blankIf(
    [isBlank(date)],
    call('&', padded(year, 4), '-', padded(month), '-', padded(day), choose(isWhole(date), '', time)),
  );
}

const partsOf = ([date]: Exact[], { label, stages }: Scope): ReturnType<typeof datePartsOf> =>
  datePartsOf(date, label, stages);

/** These see blanks. */
const OF_ANY = {
  IF: ([test, yes, no]) => blankIf([isBlank(test)], choose(equals(test, 1), yes, no)),
  AND: ([a, b]) =>
    cases(
      [
        [anyOf(equals(a, 0), equals(b, 0)), 0],
        [anyOf(isBlank(a), isBlank(b)), blank()],
      ],
      1,
    ),
  OR: ([a, b]) =>
    cases(
      [
        [anyOf(equals(a, 1), equals(b, 1)), 1],
        [anyOf(isBlank(a), isBlank(b)), blank()],
      ],
      0,
    ),
  ISBLANK: ([value]) => asNumber(isBlank(value)),
  IFBLANK: ([value, instead]) => ifBlank(value, instead),
} satisfies Partial<Record<FunctionName, Translation>>;

const OF_VALUES: Record<Exclude<FunctionName, keyof typeof OF_ANY>, Translation> = {
  '+': added('+'),
  '-': added('-'),
  '*': ([a, b]) =>
    cases([[anyOf(equals(a, 0), equals(b, 0)), 0], ...inRange(plus(size(a), size(b)))], times(a, b)),
  '/': ([a, b]) => divided(a, b),
  '^': ([a, b]) =>
    cases(
      [
        [equals(b, 0), 1],
        [equals(a, 0), choose(below(0, b), 0, blank())],
        [allOf(below(a, 0), call('not', isWhole(b))), blank()],
        ...inRange(times(clamp(b, -1e300, 1e300), size(a))),
      ],
      call('power', a, b),
    ),
  '&': ([a, b]) => call('&', a, b),
  '=': comparison(0, 1, 0),
  '<>': comparison(1, 0, 1),
  '<': comparison(1, 0, 0),
  '<=': comparison(1, 1, 0),
  '>': comparison(0, 0, 1),
  '>=': comparison(0, 1, 1),
  negate: ([a]) => minus(0, a),
  truthToNumber: ([a]) => a,
  numberToTruth: ([a]) => choose(equals(a, 0), 0, 1),
  numberToText: ([a]) => call('numberText', a),
  dateToText: ([date], { label, stages }) => dateAsText(date, label, stages),
  truthToText: ([a]) => truthAsText(a),
  NOT: ([a]) => minus(1, a),
  ABS: ([a]) => abs(a),
  SQRT: ([a]) => blankIf([below(a, 0)], call('sqrt', a)),
  LOG: ([a, base]) =>
    blankIf(
      [anyOf(call('<=', a, 0), call('<=', base, 0), equals(base, 1))],
      over(call('log10', a), call('log10', base)),
    ),
  LN: ([a]) => blankIf([call('<=', a, 0)], call('ln', a)),
  EXP: ([a]) => cases(inRange(a), call('exp', a)),
  MIN: ([a, b]) => call('min', a, b),
  MAX: ([a, b]) => call('max', a, b),
  SUM: added('+'),
  AVERAGE: added('+'),
  ROUND: rounded,
  INT: ([a]) => floor(a),
  MOD: ([a, b], { label, stages }) => {
    const ratio = stages.add(label, blankIf([isBlank(a), isBlank(b)], divided(a, b)));
    return blankIf([isBlank(ratio)], minus(a, times(b, floor(ratio))));
  },
  YEAR: (args, scope) => partsOf(args, scope).year,
  MONTH: (args, scope) => partsOf(args, scope).month,
  DAY: (args, scope) => partsOf(args, scope).day,
  HOUR: (args, scope) => quotient(partsOf(args, scope).second, 3600),
  WEEKDAY: ([date]) => plus(remainder(plus(floor(date), 4), 7), 1),
  DAYS: ([end, start]) => minus(floor(end), floor(start)),
  DATE: ([year, month, day], { label, stages }) => {
    const whole = (part: Exact, first = 0): Exact =>
      stages.add(
        label,
        blankIf([isBlank(part)], plus(truncated(minus(clamp(part, -1e9, 1e9), first)), first)),
      );
    return daysOf(whole(year), whole(month, 1), whole(day));
  },
  CONTAINS: textTest((text, part) => below(0, call('position', text, part))),
  STARTSWITH: textTest((text, part) => equals(call('position', text, part), 1)),
  ENDSWITH: textTest((text, part) => equals(lastOf(text, length(part)), part)),
  LEFT: ([text, count]) => call('mid', text, 1, countIn(text, count)),
  RIGHT: ([text, count]) => lastOf(text, countIn(text, count)),
  LEN: ([text]) => length(text),
  TEXT: ([text]) => text,
  VALUE: ([text]) => call('parseNumber', text),
};

const seesBlanks = (name: FunctionName): name is keyof typeof OF_ANY => name in OF_ANY;

/** Every call becomes a stage. A truth becomes 1, 0 or a blank. */
export function formulaStages(formula: Expression, columnOf: (name: string) => Exact, scope: Scope): Exact {
  if (formula.is === 'column') return columnOf(formula.name);
  if (formula.is === 'constant')
    return formula.value === null ? blank(formula.type === 'text' ? 'text' : 'number') : exact(formula.value);
  const { name, type } = formula;
  const { label, stages } = scope;
  const args = formula.args.map((arg) => formulaStages(arg, columnOf, scope));
  const value = seesBlanks(name)
    ? OF_ANY[name](args)
    : blankIf([anyOf(...args.map(isBlank))], OF_VALUES[name](args, scope));
  if (name === 'LEFT' || name === 'RIGHT') return filledText(value, label, stages);
  const result = stages.add(label, value);
  return type === 'date'
    ? stages.add(
        label,
        blankIf([isBlank(result), below(result, FIRST_DAY), call('<=', END_DAY, result)], result),
      )
    : result;
}
