/** Sepal's samplers beside JAGS on Iris, on one thread, by the smallest bulk effective sample size a second. */

import { max, median, min } from 'd3-array';
import { parameterDraws } from '@shared/mcmc/chains';
import { summarizeParameter } from '@shared/mcmc/diagnostics';
import { RHAT_LIMIT } from '@shared/mcmc/posterior';
import type { Draws } from '@shared/mcmc/types';
import type { SampledModel } from '@shared/models/bayes-logistic/predict';
import type { LabelColumn, Table } from '@shared/table/table';
import type { Result } from '@shared/validation/result';
import { runFit } from '../../electron/engine/workspace/run-fit';
import { OPTIONS, orderFor, read, withPool } from './engine';
import { INSTALLED, jagsPeer } from './peers';
import type { Standing } from './races';

const IRIS = 'examples/iris.csv';
const RUN = { chains: 3, warmup: 1000, draws: 5000 };
const SEEDS = [1, 2, 3, 4, 5];
/** Monte Carlo errors that two posterior means may differ by. */
const MOST_ERRORS = 4;

function lastAgainstRest(table: Table): Table {
  const target = table.columns.at(-1) as LabelColumn;
  const codes = target.codes.map((code) => Number(code === target.levels.length - 1));
  return { ...table, columns: table.columns.with(-1, { ...target, levels: ['rest', 'last'], codes }) };
}

/** Each gives its draws with the parameters in the peer's order. */
const SAMPLERS = {
  mixture: {
    order: (table: Table, seed: number) =>
      orderFor(table, 'mixture', { ...RUN, inputs: 'sum', priors: 'fixed' }, { seed }),
    draws: ({ parts }: Result) => parts.posterior?.draws as Draws,
  },
  logistic: {
    order: (table: Table, seed: number) =>
      orderFor(lastAgainstRest(table), 'bayes-logistic', { ...RUN, interceptScale: 2.5 }, { seed }),
    draws: ({ fit }: Result) => (fit.parameters as SampledModel).run?.draws as Draws,
  },
};

function medianRate(rates: number[]): { rate: number; text: string } {
  const rate = median(rates);
  if (!rate) throw new Error(`No run reached an R-hat below ${RHAT_LIMIT}.`);
  return { rate, text: `${Math.round(rate)} a second` };
}

/** The medians over the seeds whose chains agree. Throws where Sepal's posterior means are not the peer's. */
export async function raceSampler(job: keyof typeof SAMPLERS): Promise<Standing> {
  const [ours, theirs]: number[][] = [[], []];
  await withPool(1, async (pool) => {
    const table = await read(pool, IRIS);
    for (const seed of SEEDS) {
      const result = await runFit(pool, SAMPLERS[job].order(table, seed), OPTIONS);
      const draws = SAMPLERS[job].draws(result);
      const summaries = draws.names.map((name, p) =>
        summarizeParameter(name, parameterDraws(draws, p), draws.chains, () => {}),
      );
      if ((max(summaries, ({ rhat }) => rhat) ?? Infinity) < RHAT_LIMIT)
        ours.push((min(summaries, ({ essBulk }) => essBulk) ?? 0) / result.seconds);
      const report = INSTALLED.jags ? jagsPeer(job, IRIS, RUN.draws, seed) : null;
      if (!report || report.max_rhat >= RHAT_LIMIT) continue;
      summaries.forEach(({ name, mean, mcse }, p) => {
        if (
          !(Math.abs((mean ?? NaN) - report.means[p]) < MOST_ERRORS * Math.hypot(mcse ?? 0, report.errors[p]))
        )
          throw new Error(`Sepal's mean of ${name} is ${mean}, and the peer's ${report.means[p]}.`);
      });
      theirs.push(report.ess_per_second);
    }
  });
  const own = medianRate(ours);
  if (!INSTALLED.jags) return { sepal: own.text };
  const other = medianRate(theirs);
  return { sepal: own.text, peer: other.text, ratio: own.rate / other.rate };
}
