/** An awkward table, models of it, and what Sepal predicts for awkward new rows. */
import { findModel } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { inputFields, joinedInputFields } from '@shared/predict/inputs';
import { applySteps } from '@shared/prepare/apply';
import { rulesOf } from '@shared/present/rules';
import { predictFile } from '../../../electron/engine/predict/predict-file';
import { readTable } from '../../../electron/engine/read/read-table';
import { save } from '../predict/support';
import { fitTask, ignore, inlineHost, taskFor, times } from '../support';

export const INCOME = `it's "net"; -- income]`;
const TOWNS = [
  'Zürich',
  'North',
  'O\'Brien \\ "Sons"',
  '=1+1',
  'a*',
  '?x',
  'two\nlines */ --',
  'Own',
  'Москва',
];
export const CLASSES = { 2: ['no', "y'es\n--"], 3: ['1 low', '2 "mid"', '3 =high'] };

let files = 0;
export function saveCsv(rows) {
  const line = (cells) => cells.map((cell) => `"${String(cell ?? '').replaceAll('"', '""')}"`).join();
  return save(`rows${files++}.csv`, [Object.keys(rows[0]), ...rows.map(Object.values)].map(line).join('\n'));
}

export function madeRows(count, classes, seed) {
  const { uniform, normal } = createRandom([seed]);
  const pick = (list) => list[Math.floor(uniform() * list.length)];
  const gappy = (value, share = 0.12) => (uniform() < share ? null : value);
  return times(count, () => {
    const [x, z, town, shop] = [normal(), normal(), pick(TOWNS), Math.floor(uniform() * 60)];
    const score = x + Math.abs(z) + (TOWNS.indexOf(town) % 3) - 1.8 + (shop % 2) - 0.5 + normal();
    return {
      age: gappy(Math.round(45 + 10 * x)),
      [INCOME]: gappy(Number(Math.exp(3 + 0.4 * z + 0.3 * x).toFixed(1))),
      debt: gappy(Math.round(5 + 2 * z + normal())),
      town: gappy(town),
      gene: pick(['AA', 'Aa', 'aa']),
      smoker: gappy(pick(['yes', 'no'])),
      shop: `shop ${shop}`,
      opened: gappy(new Date(Date.UTC(1999, 0, 1 + Math.floor(uniform() * 9000))).toISOString().slice(0, 10)),
      y: CLASSES[classes][classes === 2 ? +(score > 0) : +(score > -0.7) + +(score > 0.7)],
    };
  });
}

export function newRows() {
  const odd = [
    { age: null, [INCOME]: null, debt: null, town: null, gene: null, smoker: null, shop: null, opened: null },
    { age: 'NA', debt: 'n/a', town: 'NA', smoker: '-', opened: '?' },
    ...['NORTH', ' north ', 'ZÜRICH', 'МОСКВА', 'oWN', 'own', 'Nor th', 'abc', 'ax', '*', 'Elsewhere'].map(
      (town) => ({ town }),
    ),
    ...['TRUE', 'No', '1', '0.0', 'maybe'].map((smoker) => ({ smoker })),
    ...['aA', 'aa', 'A a'].map((gene) => ({ gene })),
    ...['SHOP 7', 'shop 999'].map((shop) => ({ shop })),
    ...[1e300, -1e300, 1e-300, 0, -5, 1e6].flatMap((value) => [
      { age: value },
      { [INCOME]: value, debt: 3 },
      { age: value, debt: value },
    ]),
    { [INCOME]: '1,234.50' },
    { age: ' 41 ', debt: -99 },
    ...['2000-02-29', '2023-12-31 23:59:59', '2024-03-01T06:30:00Z', '1969-12-31'].map((opened) => ({
      opened,
    })),
    // Midway between two training values, where a tree may cut.
    ...times(60, (at) => ({ [INCOME]: Number((12.05 + 0.3 * at).toFixed(2)), age: 30.5 + (at % 30) })),
  ];
  return madeRows(odd.length + 30, 2, 9).map((row, at) => ({ id: at, ...row, ...odd[at] }));
}

const formula = (name, text) => ({ do: 'formula', name, formula: text });

export const STEPS = [
  { do: 'missing', column: 'debt', values: [-99] },
  { do: 'rename', column: INCOME, name: 'income' },
  formula('ratio', 'debt / income'),
  formula('senior', 'AND(age >= 50, OR(town = "zürich", NOT(smoker <> "YES")))'),
  formula(
    'sums',
    'ROUND(income / 3, 1) + MOD(age, 7) - INT(debt / 2) + ABS(-debt) ^ 0.5 + MIN(age, 50) * MAX(debt, 2) + ROUND(age, -1) + SUM(age, debt, 1) - AVERAGE(age, debt, 3)',
  ),
  formula(
    'curves',
    'IFBLANK(LN(debt) + LOG(income) + SQRT(age) + EXP(debt / 9), 0) + senior + ISBLANK(age) + (income * 3 <= 60.3) + IF(debt, 1, 2)',
  ),
  formula(
    'calendar',
    'YEAR(opened) + 2 * MONTH(opened) + DAY(opened + 1) + WEEKDAY(opened) + HOUR(opened) + DAYS(opened, DATE(2001, MOD(age, 20), 3)) / 99',
  ),
  formula(
    'letters',
    'LEN(town) + CONTAINS(town, "O") + 2 * STARTSWITH(town, "z") + 3 * ENDSWITH(town, "*") + IFBLANK(VALUE(RIGHT(shop, 2)), 0)',
  ),
  formula('label', 'LEFT(gene) & TEXT(MOD(INT(age), 2)) & senior & LEFT(TEXT(opened), 1)'),
  { do: 'bands', column: 'age', name: 'age band', cuts: [35, 45.5] },
  { do: 'merge', column: 'town', levels: ['North', 'a*'], into: 'merged', rest: null },
  { do: 'cut', column: 'debt', at: 5 },
  { do: 'log', column: 'income', plusOne: true },
];

export const SHOPS = times(55, (shop) => ({
  id: `Shop ${shop}`,
  size: shop % 9 ? 1.5 * (shop % 7) : null,
  chain: ['A-Z', "B's"][shop % 2],
}));
const JOIN = {
  do: 'join',
  file: { source: { id: 'shops', name: 'shops.csv' }, reading: {} },
  keys: [{ column: 'shop', other: 'id' }],
  columns: ['size', 'chain'].map((name) => ({ other: name, name })),
};

const TERMS = [
  { kind: 'spline', feature: 'age', df: 3 },
  { kind: 'bands', feature: 'debt', count: 3 },
  { kind: 'interaction', features: ['age', 'smoker'] },
  { kind: 'interaction', features: ['debt', INCOME] },
];

export const CASES = [
  ...[2, 3].flatMap((classes) =>
    ['logistic', 'ascent', 'ordinal', 'lda', 'additive', 'tree', 'boosting', 'forest'].map((kind) => ({
      name: `${kind}, ${classes} classes${['ascent', 'lda'].includes(kind) || (kind === 'ordinal' && classes === 2) ? ' @release' : ''}`,
      kind,
      classes,
    })),
  ),
  { name: 'a recalibrated tree', kind: 'tree', classes: 2, shifts: [0.7, -0.2] },
  { name: 'terms', kind: 'logistic', classes: 2, own: { terms: TERMS } },
  { name: 'steps and formulas', kind: 'logistic', classes: 2, steps: STEPS, task: { missing: 'median' } },
  { name: 'a join', kind: 'logistic', classes: 2, steps: [JOIN], without: ['shop'] },
];

const SETTINGS = {
  tree: { leaves: 40 },
  forest: { trees: 10 },
  boosting: { iterations: 25 },
  additive: { l2: 1 },
  ascent: { iterations: 50 },
};

export async function exportedModel({
  kind,
  classes,
  steps = [],
  own,
  settings,
  shifts,
  task: changes,
  without = [],
  rows = madeRows(500, classes, 1),
}) {
  const asRead = await readTable(saveCsv(rows), {}, ignore);
  const further = { shops: await readTable(saveCsv(SHOPS), {}, ignore) };
  const table = applySteps(asRead, steps, ignore, further);
  const features = table.columns.map(({ name }) => name).filter((name) => !['y', ...without].includes(name));
  const task = taskFor(table, { target: 'y', features, ordered: kind === 'ordinal', ...changes });
  const { fit, parts } = await fitTask(table, task, findModel(kind), settings ?? SETTINGS[kind], own);
  const predictor = {
    fit: { ...fit, shifts },
    rule: { cutoff: 0.41, threshold: 0.56 },
    steps,
    further,
    inputs: inputFields(asRead, steps, features),
    joinedInputs: joinedInputFields(asRead, steps, features, further) ?? undefined,
  };
  const columns = asRead.columns.map(({ name }) => name);
  const model = { name: 'A\nmodel', target: 'y', predictor, reading: asRead.reading, columns, texts: [] };
  return { model, rules: parts.tree && rulesOf(parts.tree, fit.classes) };
}

/** Each row's class and probabilities, as `sepal predict` gives them for a file. */
export async function expectedFor({ predictor, reading }, rows) {
  const { predictions } = await predictFile(
    { path: saveCsv(rows), options: {}, training: reading, predictor },
    inlineHost,
  );
  const { classes } = predictor.fit;
  return rows.map((_, row) => [
    classes[predictions.predicted[row]] ?? 'undecided',
    ...predictions.probabilities.subarray(row * classes.length, (row + 1) * classes.length),
  ]);
}

/** The first rows on which a class differs, or a probability by 1e-9 or more. */
export function disagreements(found, expected, rows = []) {
  const agrees = (value, own) =>
    typeof value === 'string' ? own === value : typeof own === 'number' && Math.abs(own - value) < 1e-9;
  return expected
    .flatMap((values, row) =>
      values.every((value, at) => agrees(value, found[row]?.[at]))
        ? []
        : JSON.stringify([rows[row], values, found[row]]),
    )
    .slice(0, 3);
}
