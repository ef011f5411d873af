import fc from 'fast-check';
import { expect, test } from 'vitest';
import { completionsAt } from '@shared/expression/complete';
import { evaluateExpression } from '@shared/expression/evaluate';
import { FormulaMistake } from '@shared/expression/mistake';
import { namesInFormula, renameInFormula, withExactNames } from '@shared/expression/names';
import { parseFormula } from '@shared/expression/parse';
import { describeBlanks } from '@shared/expression/remarks';
import { writeName } from '@shared/expression/tokens';
import { ignore, reference, tableOf, times } from '../support';

function run(table, formula) {
  const values = [];
  const take = (value, row) => (values[row] = value === '' || Number.isNaN(value) ? null : value);
  const blanks = evaluateExpression(parseFormula(formula, table.columns), table, take, ignore);
  return { values, note: describeBlanks(blanks) };
}

const calc = reference('formulas');
const sheet = tableOf({ ...calc.columns, d: calc.columns.d.map((day) => Date.parse(day) / 864e5) });
sheet.columns[3].kind = 'date';

test.each(Object.entries(calc.values))(
  '%s is what LibreOffice gives, with a blank for an error',
  (formula, expected) => {
    const digits = (value) => (typeof value === 'number' ? Number(value.toPrecision(13)) : value);
    expect(run(sheet, formula).values.map(digits)).toEqual(expected.map(digits));
  },
);

const gappy = tableOf({
  x: [1, NaN, 0, 4],
  'Pay (net)': [2, 2, 5, NaN],
  region: ['North', null, 'South', '3'],
});

test.each([
  ['= X + [pay (NET)]', [3, null, 5, null]],
  ['IF(x > 0, x, "")', [1, null, null, 4]],
  ['IF(x < 2, [Pay (net)], 0)', [2, null, 5, 0]],
  ['MAX(x, 2)', [2, null, 2, 4]],
  ['SUM(MAX(x, 2), 1, x > 3)', [3, null, 3, 6]],
  ['AVERAGE(MAX(x, 2), 1, 9, 0)', [3, null, 3, 3.5]],
  ['AND(x > 0, [Pay (net)] > 3)', [0, 0, 0, null]],
  ['OR(x > 0, [Pay (net)] > 3)', [1, null, 1, 1]],
  ['isblank(region)', [0, 1, 0, 0]],
  ['x <> ""', [1, 0, 1, 1]],
  ["IFBLANK(region, 'it''s')", ['North', "it's", 'South', '3']],
  ['region = 3', [0, null, 0, 1]],
  ['x & ""', ['1', null, '0', '4']],
  ['CONTAINS(region, “OU”)', [0, null, 1, 0]],
  ['STARTSWITH(region, "no") + 2 * ENDSWITH(region, "TH")', [3, null, 2, 0]],
  ['DATE(2024, 1, x) >= "2024-01-04"', [0, null, 0, 1]],
  ['DATE(1970, 1, 1) + x * 1e7', [null, null, 0, null]],
])('%s treats blanks, names and types as documented', (formula, expected) => {
  expect(run(gappy, formula).values).toEqual(expected);
});

test('blank rows are counted by their cause, across blocks, and in the branch that was taken only', () => {
  const table = tableOf({ x: times(10_000, (row) => (row % 10 === 9 ? NaN : row % 5)) });
  expect(run(table, '1 / x').note).toBe(
    '3,000 rows are blank: 2,000 because of a division by zero and 1,000 because “x” is blank.',
  );
  expect(run(table, 'IF(x = 0, 0, 1 / x)').note).toBe('1,000 rows are blank, because “x” is blank.');
});

test.each([
  ['x + pay', 'pay', 'Did you mean [Pay (net)]?'],
  ['Monthly income / 2', 'Monthly income', 'square brackets'],
  ['x > 1 and x < 3', 'and', 'AND goes in front'],
  ['(x + 1', '(', 'never closed'],
  ['x + 1)', ')', 'closes nothing'],
  ['x *', '*', 'missing after'],
  ['IF(x, , 1)', ',', 'missing before'],
  ['x * 1,5', ',', '1234.5'],
  ['MAX(x; 1,5)', ',', '1234.5'],
  ['-x^2', '-x^2', '(-a)^b or -(a^b)'],
  ['x^2^3', 'x^2^3', 'which power'],
  ['1 < x < 3', '1 < x < 3', 'two values at a time'],
  ['2 * region', 'region', 'is text, but “*” needs a number'],
  ['region > 3', '3', 'needs text'],
  ['IF(x > 1, "a", 2)', '2', 'IF needs text'],
  ['YEAR((x + 1))', '(x + 1)', 'needs a date'],
  ['x - AVERAGE(x)', 'AVERAGE(x)', 'its own row only'],
  ['x / MAX(x)', 'MAX(x)', 'its own row only'],
  ['IF(x > 1, 2)', 'IF(x > 1, 2)', 'takes 3 values'],
  ['region = "North', '"North', 'closing quotation mark'],
  ['constructor(x)', 'constructor', 'no function'],
])('%s is refused, pointing at %s', (formula, place, words) => {
  expect.assertions(2);
  try {
    run(gappy, formula);
  } catch ({ span, message }) {
    expect(formula.slice(span.start, span.end)).toBe(place);
    expect(message).toContain(words);
  }
});

const SEEDED = { seed: 1, numRuns: 500 };

test('a tree that is written with the fewest parentheses is read back with its own value', () => {
  const RANKS = { '+': 1, '-': 1, '*': 2, '/': 2 };
  const APPLY = { '+': (a, b) => a + b, '-': (a, b) => a - b, '*': (a, b) => a * b, '/': (a, b) => a / b };
  const within = (part, rank) => (part.rank < rank ? `(${part.text})` : part.text);
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 6 },
      fc.nat(9).map((value) => ({ text: String(value || 'x'), rank: 3, value: value || 1 })),
      tie('tree').map((part) => ({ text: `-${within(part, 3)}`, rank: 3, value: -part.value })),
      fc.tuple(tie('tree'), fc.constantFrom(...'+-*/'), tie('tree')).map(([a, sign, b]) => {
        const [rank, value] = [RANKS[sign], APPLY[sign](a.value, b.value)];
        return {
          text: within(a, rank) + sign + within(b, rank + 1),
          rank,
          value: Number.isFinite(value) ? value : NaN,
        };
      }),
    ),
  }));
  fc.assert(
    fc.property(tree, ({ text, value }) => void expect(run(gappy, text).values[0] ?? NaN).toBe(value + 0)),
    SEEDED,
  );
});

test('any text is either computed or refused with a place in it', () => {
  const piece = fc.constantFrom(
    ...'x region 1 .5 "a" "" TRUE IF( MAX( LEFT( ( ) ) , ; + - * ^ & = < > ! [ ] " % .'.split(' '),
    ' ',
  );
  const outcome = (pieces) => {
    const formula = pieces.join('');
    try {
      expect(run(gappy, formula).values).toHaveLength(4);
    } catch (error) {
      if (!(error instanceof FormulaMistake)) throw error;
      expect(error.span.end).toBeLessThanOrEqual(formula.length);
    }
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 7, size: 'max' }), outcome), {
    ...SEEDED,
    numRuns: 10_000,
  });
  expect(run(gappy, `${'('.repeat(499)}x${')'.repeat(499)}`).values[0]).toBe(1);
});

test('any name can be written, read back and renamed, and a text that spells it stays', () => {
  const name = fc.string({ minLength: 1, unit: fc.constantFrom(...'a1é []"(.,=') });
  fc.assert(
    fc.property(name, (to) => {
      const renamed = renameInFormula('IF(x>1, "x", x&"")', () => to);
      expect(renamed).toBe(`IF(${writeName(to)}>1, "x", ${writeName(to)}&"")`);
      expect(namesInFormula(renamed)).toEqual([to]);
    }),
    SEEDED,
  );
  expect(withExactNames(' X/[pay (NET)] ', ['x', 'Pay (net)'])).toBe('x/[Pay (net)]');
});

test('names and functions complete at the caret, and not inside a text', () => {
  const offered = (formula, caret = formula.length) =>
    completionsAt(formula, caret, gappy.columns).map(
      ({ start, end, text }) => formula.slice(0, start) + text + formula.slice(end),
    );
  expect(offered('1 + r')).toEqual(['1 + region', '1 + ROUND(', '1 + RIGHT(']);
  expect(offered('[pay (')).toEqual(['[Pay (net)]']);
  expect(offered('[re + [x]', 3)).toEqual(['region + [x]']);
  expect(offered('"r')).toEqual([]);
});
