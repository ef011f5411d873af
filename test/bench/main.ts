/** `npm run bench [WORD...]` runs the jobs whose names hold any of the words, or all of them. `suite [TABLE...]` runs the real tables. */

import { availableParallelism, cpus } from 'node:os';
import { allModels, bayesLogistic, cancelling, memory, refit } from './alone';
import { raceBoosting } from './boosting';
import { ADVICE, INSTALLED } from './peers';
import { race, raceFirstRun, type Standing } from './races';
import { raceReasons } from './reasons';
import { raceSampler } from './samplers';
import { runSuite, trainingFile } from './suite/suite';

type Job = [name: string, run: () => Promise<Standing>, goal?: number];

const JOBS: Job[] = [
  ['memory binary-1m', memory],
  ['cancel binary-1m', cancelling],
  ['read binary-100k', () => race('read', 'binary-100k'), 1.5],
  ['read binary-1m', () => race('read', 'binary-1m'), 1.5],
  ['ascent binary-100k', () => race('ascent', 'binary-100k'), 1.5],
  ['logistic binary-100k', () => race('fit', 'binary-100k'), 3],
  ['logistic uncorrelated-100k', () => race('fit', 'uncorrelated-100k')],
  ['logistic sorted-100k', () => race('fit', 'sorted-100k')],
  ['logistic binary-1m', () => race('fit', 'binary-1m'), 3],
  ['logistic multi-100k', () => race('fit', 'multi-100k'), 6],
  ['5-fold binary-100k', () => race('cv', 'binary-100k'), 3],
  ['boosting binary-100k', () => raceBoosting('binary-100k'), 1],
  ['boosting binary-1m', () => raceBoosting('binary-1m'), 1],
  ['reasons logistic binary-100k', () => raceReasons('logistic', 'binary-100k')],
  ['reasons boosting binary-100k', () => raceReasons('boosting', 'binary-100k'), 1],
  ['5-fold levels-5k', () => race('levels', 'levels-5k'), 1],
  ['5-fold postcode', () => race('levels', 'postcode'), 1],
  ['first read binary-100k', () => raceFirstRun('read', 'binary-100k'), 1.5],
  ['first logistic binary-100k', () => raceFirstRun('fit', 'binary-100k'), 3],
  ['sample mixture iris', () => raceSampler('mixture'), 30],
  ['sample bayes-logistic iris', () => raceSampler('logistic'), 30],
  ['5-fold bayes-logistic jobs', () => bayesLogistic(trainingFile('jobs'), 'class')],
  ['5-fold bayes-logistic digits', () => bayesLogistic('examples/digits.csv', 'digit')],
  ...['iris', 'penguins', 'breast_cancer'].flatMap((example) =>
    ['ascent', 'logistic'].map((kind): Job => [`slider ${kind} ${example}`, () => refit(kind, example)]),
  ),
  ...['iris', 'penguins'].map((example): Job => [`all models ${example}`, () => allModels(example)]),
];

function printRow(name: string, ...cells: string[]): void {
  console.log([name.padEnd(30), ...cells.map((cell) => cell.padStart(16))].join('').trimEnd());
}

const words = process.argv.slice(2);
if (words[0] === 'suite') {
  runSuite(words.slice(1), printRow);
  process.exit();
}
const chosen = JOBS.filter(([name]) => words.length === 0 || words.some((word) => name.includes(word)));
if (chosen.length === 0) {
  console.error(`No job has such a name. There are:\n${JOBS.map(([name]) => name).join('\n')}`);
  process.exit(2);
}

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}\n`);
printRow('job', 'Sepal', 'peer', 'times faster', 'goal');
for (const [name, run, goal] of chosen) {
  try {
    const { sepal, peer = '', ratio } = await run();
    const verdict = goal && ratio ? `${goal}${ratio < goal ? ', missed' : ''}` : '';
    printRow(name, sepal, peer, ratio?.toFixed(1) ?? '', verdict);
  } catch (error) {
    printRow(name, `failed: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
for (const peer of ['python', 'lightgbm', 'jags'] as const)
  if (!INSTALLED[peer]) console.log(`\n${ADVICE[peer]}`);
