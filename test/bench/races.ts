import { execFileSync } from 'node:child_process';
import { median, sum } from 'd3-array';
import type { Settings } from '@shared/core/work/settings';
import type { LinearModel } from '@shared/models/linear/linear-model';
import { inputWidth } from '@shared/pipeline/pipeline';
import type { Table } from '@shared/table/table';
import { scoredPositions, splitsOf } from '@shared/task/folds';
import { DEFAULT_THREADS, type Pool } from '../../electron/engine/threads/pool';
import { runFit } from '../../electron/engine/workspace/run-fit';
import { dataFile, type DataName } from './data';
import { bestOf, FIVE_FOLDS, OPTIONS, orderFor, read, timed, withPool } from './engine';
import { INSTALLED, pythonPeer, type PythonReport } from './peers';
/** Sepal beside pandas, NumPy and scikit-learn. Each side times the same span, and takes the best of 3. */

export interface Standing {
  sepal: string;
  peer?: string;
  ratio?: number;
}

interface Race {
  /** `quality` must be within `tolerance`, as a share, of the peer's figure `against`. */
  run(pool: Pool, table: Table, file: string): Promise<{ seconds: number; quality: number }>;
  against: keyof PythonReport;
  tolerance: number;
  /** Any lower figure will do too. */
  orLess?: true;
}

const ROUNDS = 5;
const STEPS = 1000;

async function fiveFolds(pool: Pool, table: Table, settings: Settings): ReturnType<Race['run']> {
  const order = orderFor(table, 'logistic', settings, {
    ...FIVE_FOLDS,
    features: table.columns.slice(0, -1).map(({ name }) => name),
  });
  const { foldOf, labels, classes, validation } = order.dataset;
  foldOf.forEach((_, row) => (foldOf[row] = row % 5));
  // The peer makes no final fit.
  const folds = splitsOf(validation).filter(({ final }) => !final);
  const orders = folds.map((split) => ({ ...order, split }));
  const { seconds, output } = await bestOf(3, () => timed(() => pool.runAll('split', orders, OPTIONS)));
  const loss = sum(output, ({ probabilities }, fold) =>
    sum(
      scoredPositions(foldOf, folds[fold]),
      (row, at) => -Math.log(probabilities[at * classes.length + labels[row]]),
    ),
  );
  return { seconds, quality: loss / table.rows };
}

const RACES = {
  read: {
    against: 'rows',
    tolerance: 0,
    async run(pool, _, file) {
      const { seconds, output } = await bestOf(3, () => timed(() => read(pool, file)));
      return { seconds, quality: output.rows };
    },
  },
  ascent: {
    against: 'log_lik',
    tolerance: 1e-12,
    async run(pool, table) {
      const order = orderFor(table, 'ascent', { stepSize: 0.5, iterations: STEPS });
      const { seconds, parts } = await runFit(pool, order, OPTIONS);
      return { seconds, quality: (parts.history?.logLikelihood[STEPS - 1] ?? NaN) / table.rows };
    },
  },
  fit: {
    against: 'optimum',
    tolerance: 1e-6,
    async run(pool, table) {
      const order = orderFor(table, 'logistic', { l2: 1 });
      const { seconds, parts, fit } = await bestOf(3, () => runFit(pool, order, OPTIONS));
      const slopes = (fit.parameters as LinearModel).weights.filter((_, i) => i % (inputWidth(fit) + 1) > 0);
      return { seconds, quality: sum(slopes, (slope) => slope ** 2) / 2 - (parts.logLikelihood ?? NaN) };
    },
  },
  cv: {
    against: 'log_loss',
    tolerance: 1e-5,
    run: (pool, table) => fiveFolds(pool, table, { l2: 1 }),
  },
  // Sepal estimates each category's penalty, and the peer is given one.
  levels: {
    against: 'log_loss',
    tolerance: 0.005,
    orLess: true,
    run: (pool, table) => fiveFolds(pool, table, {}),
  },
} satisfies Record<string, Race>;

export function milliseconds(seconds: number): string {
  return `${Math.round(1000 * seconds)} ms`;
}

/** The medians of alternating rounds. Throws where Sepal's answer is not the peer's. */
export async function race(job: keyof typeof RACES, data: DataName): Promise<Standing> {
  const { run, against, tolerance, orLess }: Race = RACES[job];
  const file = await dataFile(data);
  const peer = INSTALLED.python ? pythonPeer(job, file) : null;
  const [ours, theirs]: number[][] = [[], []];
  await withPool(DEFAULT_THREADS, async (pool) => {
    const table = await read(pool, file);
    for (let round = 0; round < ROUNDS; round++) {
      const { seconds, quality } = await run(pool, table, file);
      ours.push(seconds);
      const report = peer?.();
      if (!report) continue;
      const excess = quality / Number(report[against]) - 1;
      if (!((orLess ? excess : Math.abs(excess)) <= tolerance))
        throw new Error(`Sepal's ${against} is ${quality}, and the peer's ${report[against]}.`);
      theirs.push(report.seconds);
    }
  });
  return standingOf(ours, theirs);
}

/** A user's first run: each side in a new process, with no earlier run to have compiled its code. */
export async function raceFirstRun(job: 'read' | 'fit', data: DataName): Promise<Standing> {
  const file = await dataFile(data);
  const peer = INSTALLED.python ? pythonPeer(job, file, 1) : null;
  // The peer's first call searches for its best settings, and so is warm.
  peer?.();
  const flags = '--target class --model logistic --set l2=1 --validation none --json'.split(' ');
  const [ours, theirs]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const printed = execFileSync(process.execPath, ['out/cli/cli.js', 'fit', file, ...flags], {
      encoding: 'utf8',
    });
    ours.push(JSON.parse(printed).seconds[job]);
    if (peer) theirs.push(peer().seconds);
  }
  return standingOf(ours, theirs);
}

function standingOf(ours: number[], theirs: number[]): Standing {
  const [own, other] = [median(ours) ?? NaN, median(theirs)];
  return { sepal: milliseconds(own), ...(other && { peer: milliseconds(other), ratio: other / own }) };
}
