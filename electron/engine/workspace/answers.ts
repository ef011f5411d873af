import type { TableFile } from '@shared/core/work/source';
import type { Source } from '@shared/core/work/work';
import type {
  Answer,
  Context,
  Dependency,
  Fitted,
  PredictedFile,
  Query,
  Snapshot,
} from '@shared/queries/query';
import { QUERIES, QUERY_NAMES, type QueryName } from '@shared/queries/registry';
import type { NewRows } from '@shared/queries/schemas/engine';
import type { Table } from '@shared/table/table';
import type { ReadRows } from '../predict/read-new-rows';
import { cancellation, type CancelFlag } from '../threads/cancellation';
import type { RunOptions } from '../threads/pool';
import type { Pools } from '../threads/pools';
import { JobCache } from './job-cache';
import { hashOf } from './plan';
import { modelKey } from './snapshot';

const RETIRED_BYTES = 50_000_000;
/** A change of one of these makes an answer untrue, as does the loss of a result. */
const OUTDATING: Dependency[] = ['table', 'task', 'decision'];
const NAMES = new Map<unknown, QueryName>(QUERY_NAMES.map((name) => [QUERIES[name], name]));

/** The way to the files that the user chose. */
export interface Files {
  /** Where to read a file of new rows. The same source always gives the same rows. */
  pathOf(source: Source): Promise<string>;
  read(file: TableFile, flag: CancelFlag): Promise<Table>;
  /** Of a job on a file. */
  progress(share: number): void;
}

function keysOf(
  depends: Dependency[],
  { keys, results }: Snapshot,
  own?: Fitted,
): Omit<Answer<never>, 'value'> {
  const [needs, follows]: string[][] = [[], []];
  for (const on of depends) {
    if (on === 'result' && own) needs.push(modelKey(own));
    else if (on === 'result') follows.push(keys.results);
    else (OUTDATING.includes(on) ? needs : follows).push(keys[on]);
    if (on === 'results') needs.push(...results.map(modelKey));
  }
  return { needs, follows };
}

/** Answers queries about snapshots. What a query depends on decides when it is cached and when cancelled. */
export class Answers {
  private readonly jobs = new JobCache<unknown>(RETIRED_BYTES);
  private readonly reads = new JobCache<Table>(1);
  private readonly labelled = new JobCache<ReadRows | null>(1);
  private readonly predictions = new JobCache<PredictedFile>(RETIRED_BYTES);

  constructor(
    private readonly pools: Pools,
    private readonly files: Files,
  ) {}

  /** Cancels the jobs that need any other key. */
  follow(keys: string[]): void {
    this.jobs.follow(keys);
  }

  cancelPredicting(): void {
    this.predictions.cancel();
    this.reads.cancel();
  }

  contextOf(snapshot: Snapshot): Context {
    const context: Context = {
      ...snapshot,
      ask: async (query, args) => (await this.answer(query, args, context)).value,
      readFile: (file) =>
        this.reads.run(hashOf(file), ({ flag }) => this.files.read(file, flag), {
          needs: [],
          group: 'reads',
        }),
      readLabelled: (rows, fields) => {
        const work = async ({ flag }: RunOptions): Promise<ReadRows | null> => {
          const [path, training] = [await this.files.pathOf(rows.source), snapshot.table.asRead.reading];
          return this.pools.side.run(
            'readLabelled',
            { path, options: rows.reading, training, fields },
            { flag },
          );
        };
        return this.labelled.run(hashOf(snapshot.keys.task, rows), work, { needs: [], group: 'labelled' });
      },
      predictFile: (fitted, rows) => this.predictFile(fitted, rows, context),
    };
    return context;
  }

  async answer<Args, Value>(query: Query<Args, Value>, args: Args, context: Context): Promise<Answer<Value>> {
    const { depends } = query;
    const fitted = context.results.find(({ model }) => model.id === (args as { model?: string }).model);
    const keys = keysOf(depends, context, fitted);
    if ((depends.includes('result') && !fitted) || (depends.includes('task') && !context.dataset))
      return { ...keys, value: null };

    const given = { ...context, fitted } as never;
    if (!query.pool) return { ...keys, value: (await query.run(given, args as never)) ?? null };

    const name = NAMES.get(query);
    if (!name) throw new Error('A pooled query must be exported');
    const work = async (options: RunOptions): Promise<unknown> => {
      const input = (await query.input(given, args as never)) ?? null;
      return input === null ? null : this.pools[query.pool].run('query', { name, input }, options);
    };
    const value = await this.jobs.run(hashOf(name, args, keys), work, { needs: keys.needs, group: name });
    return { ...keys, value: (value ?? null) as Value | null };
  }

  /** Only the user cancels it, so that an export of it outlasts an edit. */
  private predictFile(fitted: Fitted, rows: NewRows, context: Context): Promise<PredictedFile> {
    const work = async ({ flag }: RunOptions): Promise<PredictedFile> => {
      const path = await this.files.pathOf(rows.source);
      const predictor = await context.ask(QUERIES.predictor, { model: fitted.model.id });
      if (!predictor) throw cancellation();
      const order = { path, options: rows.reading, training: context.table.asRead.reading, predictor };
      return this.pools.side.run('predict', order, {
        flag,
        onProgress: ({ share }) => this.files.progress(share),
      });
    };
    const key = hashOf(fitted.key, context.keys.decision, rows);
    return this.predictions.run(key, work, { needs: [], group: 'predictions' });
  }
}
