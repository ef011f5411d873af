import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { cli, cliJson, example, expect, test } from './support';

const fitIris = (...args) => ['fit', example('iris'), '--target', 'species', ...args];

test('inspect gives the promised fields, through npm and from any folder', () => {
  const printed = execSync('npm run -s cli -- inspect penguins.csv --json', {
    cwd: dirname(example('penguins')),
    encoding: 'utf8',
  });
  const { rows, columns, warnings } = JSON.parse(printed);
  expect([rows, warnings]).toEqual([344, []]);
  expect(columns[2]).toMatchObject({
    name: 'bill_length_mm',
    kind: 'number',
    missing: 2,
    mean: expect.closeTo(43.92193, 5),
  });
  expect(columns[6]).toMatchObject({
    kind: 'category',
    missing: 11,
    levels: [
      { name: 'female', count: 165 },
      { name: 'male', count: 168 },
    ],
  });
});

test("fit gives the promised fields, with R's numbers", () => {
  const output = cliJson(
    ...fitIris(
      '--model',
      'logistic',
      '--set',
      'l2=0',
      '--classes',
      'Virginica, versicolor',
      '--positive',
      'virginica',
      '--validation',
      'none',
    ),
  );
  expect(output).toMatchObject({
    model: 'logistic',
    classes: ['virginica', 'versicolor'],
    positive: 'virginica',
    features: ['sepal_length', 'sepal_width', 'petal_length', 'petal_width'],
    rowsUsed: 100,
    metrics: { accuracy: 0.98, logLoss: expect.closeTo(0.05949273, 7) },
    confusion: [
      [49, 1],
      [1, 49],
    ],
    logLikelihood: expect.closeTo(-5.949273396, 7),
    warnings: [
      { code: 'duplicate-rows' },
      { code: 'class-not-chosen', message: '50 rows of other classes are left out.' },
    ],
    seconds: { read: expect.any(Number), fit: expect.any(Number) },
  });
  expect(output.coefficients[0]).toMatchObject({
    class: 'virginica',
    term: '(intercept)',
    estimate: expect.closeTo(-42.6378, 3),
    se: expect.closeTo(25.7077, 3),
  });
});

test('a threshold adds a column of undecided rows', () => {
  const { confusion } = cliJson(
    ...fitIris('--model', 'logistic', '--set', 'l2=0', '--validation', 'none', '--threshold', '0.7'),
  );
  expect(confusion).toEqual([
    [50, 0, 0, 0],
    [0, 48, 1, 1],
    [0, 1, 48, 1],
  ]);
});

test('without --json it prints tables that say which rows were scored', () => {
  expect(cli(...fitIris('--model', 'ascent', '--validation', 'none')).stdout).toMatch(
    /Scores on 150 training rows[^]*setosa +50 +0 +0/,
  );
});

test('fit and compare print what the mistakes cost', () => {
  const task = [example('iris'), '--target', 'species', '--classes', 'versicolor,virginica'];
  const fit = ['fit', ...task, '--positive', 'virginica', '--costs', '10:1', '--model', 'logistic'];
  const [[, alarms], [missed]] = cliJson(...fit).confusion;
  const row = new RegExp(`Precision +Cost\\n.* ${missed} +${alarms} .*% +${10 * missed + alarms}(\\.0+)?\\n`);
  expect(cli(...fit).stdout).toMatch(row);
  expect(cli('compare', ...fit.slice(1, -2), '--models', 'logistic').stdout).toMatch(row);
});

test('predict never writes over the project', ({ file }) => {
  const project = file('iris.sepal');
  cli(...fitIris('--model', 'logistic', '--save', project));
  const before = readFileSync(project);
  expect(cli('predict', project, example('iris'), '--out', project).stderr).toContain('is the project');
  expect(readFileSync(project).equals(before)).toBe(true);
});

test('output that cannot be written is an error', () => {
  test.skip(!existsSync('/dev/full'));
  const inspect = () =>
    execSync('npm run -s cli -- inspect iris.csv > /dev/full', {
      cwd: dirname(example('iris')),
      stdio: 'pipe',
    });
  expect(inspect).toThrow('sepal: The output could not be written: the disk is full.');
});

test('an error passes no control character from the file to the terminal', ({ file }) => {
  const { stderr } = cli('inspect', file('bad.csv', 'a,b\n1,2\n3,4\n5,x\x07y,7\n8,9\n'));
  expect(stderr).toContain('x y');
});

for (const [args, message] of [
  [['--model', 'ascent', '--set', 'stepSize=0'], /Step size must be a number above 0/],
  [['--model', 'ascent', '--set', 'stepSize=1e9'], /Step size .* not 1,000,000,000/],
  [['--model', 'ascent', '--set', 'step=1'], /no setting “step”. It has stepSize/],
  [['--model', 'svm'], /no model “svm”/],
  [['--model', 'logistic', '--features', 'height'], /no column “height”/],
  [['--model', 'logistic', '--validation', 'holdout:25'], /between 0 and 1/],
  [['--model', 'logistic', '--cutoff', '0.3'], /--cutoff needs two classes/],
  [[], /--model/],
]) {
  test(`fit ${args.join(' ')} fails with one line that names the cause`, () => {
    const { status, stdout, stderr } = cli(...fitIris(...args));
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/^sepal: [^\n]+\n$/);
    expect(stderr).toMatch(message);
  });
}
