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
