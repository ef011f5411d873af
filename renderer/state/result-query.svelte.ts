import { query, type Query } from './query.svelte';
import { session } from './session.svelte';

/** A question about a model's result, asked again when that or anything in `depends` changes. */
export function resultQuery<Value>(
  model: () => string,
  depends: () => unknown,
  ask: (model: string) => Promise<Value | null>,
): Query<Value> {
  return query(
    () => {
      const status = session.status?.models.find(({ id }) => id === model());
      return session.inStep && status?.state.is === 'done' ? JSON.stringify([status.key, depends()]) : null;
    },
    () => ask(model()),
  );
}

/** A question about the task's rows, asked again when they or anything in `depends` change. */
export function taskQuery<Value>(depends: () => unknown, ask: () => Promise<Value | null>): Query<Value> {
  return query(() => (session.inStep ? JSON.stringify([session.status?.taskKey, depends()]) : null), ask);
}

/** A question about all the current results, asked again when they, their names or the decision rule change. */
export function resultsQuery<Value>(depends: () => unknown, ask: () => Promise<Value | null>): Query<Value> {
  return query(() => {
    const work = session.opened?.work;
    if (!session.inStep || !work) return null;
    return JSON.stringify([
      session.doneKeys,
      work.task,
      work.models.map(({ id, name }) => [id, name]),
      depends(),
    ]);
  }, ask);
}
