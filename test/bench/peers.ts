import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';

export const PYTHON = process.env.SEPAL_PYTHON ?? 'python3';

export const ADVICE = {
  python:
    'To compare with pandas, NumPy and scikit-learn 1.6+: `pip install scikit-learn pandas`, or set SEPAL_PYTHON to a Python that has them.',
  lightgbm: 'To compare with LightGBM: `pip install lightgbm pandas`.',
  jags: 'To compare with JAGS: install JAGS 4, and R with rjags, posterior and jsonlite (on Debian, `apt install jags r-cran-rjags r-cran-posterior r-cran-jsonlite`).',
};

export const INSTALLED = {
  python: spawnSync(PYTHON, ['-c', 'import pandas, sklearn']).status === 0,
  lightgbm: spawnSync(PYTHON, ['-c', 'import pandas, lightgbm']).status === 0,
  jags: spawnSync('Rscript', ['-e', 'library(rjags); library(posterior); library(jsonlite)']).status === 0,
};

export interface PythonReport {
  seconds: number;
  threads: number;
  rows: number;
  log_lik: number;
  optimum: number;
  log_loss: number;
  solver?: string;
  tol?: number;
}

export interface JagsReport {
  ess_per_second: number;
  max_rhat: number;
  means: number[];
  errors: number[];
}

function run<Report>(program: string, args: string[]): Report {
  // These would hold OpenBLAS to slower kernels than it finds for itself.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  const { status, stdout, stderr } = spawnSync(program, args, { env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed:\n${stderr}`);
  return JSON.parse(stdout);
}

/** The first call finds the peer's best thread count, solver and tolerance; later ones keep to them. */
export function pythonPeer(job: string, file: string, repeats = 3): () => PythonReport {
  const runWith = (threads: number, { solver, tol }: Partial<PythonReport> = {}) => {
    const tuned = solver ? ['--solver', solver, '--tol', String(tol)] : [];
    return run<PythonReport>(PYTHON, [
      'test/bench/sklearn_peer.py',
      job,
      file,
      `--threads=${threads}`,
      `--repeats=${repeats}`,
      ...tuned,
    ]);
  };
  let best: PythonReport | undefined;
  return () => {
    if (best) return { ...runWith(best.threads, best), optimum: best.optimum };
    const alone = runWith(1);
    const threaded = { ...runWith(availableParallelism(), alone), optimum: alone.optimum };
    best = threaded.seconds < alone.seconds ? threaded : alone;
    return best;
  };
}

export function lightgbmPeer(
  file: string,
  threads: number,
  settings: object,
): Pick<PythonReport, 'seconds' | 'log_loss'> {
  return run(PYTHON, ['test/bench/lightgbm_peer.py', file, String(threads), JSON.stringify(settings)]);
}

export function jagsPeer(job: string, file: string, draws: number, seed: number): JagsReport {
  return run('Rscript', ['test/bench/jags_peer.R', job, file, String(draws), String(seed)]);
}

export function lightgbmContributions(
  model: string,
  codes: string,
  threads: number,
): { seconds: number; first: number[] } {
  return run(PYTHON, ['test/bench/lightgbm_contributions.py', model, codes, String(threads)]);
}
