import { scoreFormer, type FormerScores } from '../../binding/former';
import { attemptNow, unwrap, type Outcome } from '../../core/problem';
import { gather } from '../../numerics/arrays/positions';
import { scoredModelOf } from '../../present/comparison';
import { viewFormer } from '../../present/former';
import { wholeTable } from '../lists';
import { pooledQuery, query } from '../query';
import { text } from '../schemas/common';

const ON_TRAINING_ROWS: Outcome<FormerScores> = {
  ok: false,
  problem: {
    code: 'training-scores',
    message: 'The task holds no rows out, so the refitted model has no fair score.',
  },
};

/** `source` is the table's id, since two files of the same contents share every key. */
export const formerNumbers = pooledQuery({
  args: { model: text, source: text },
  depends: ['result', 'ranking'],
  async input(context) {
    const { former, fitted, table, work } = context;
    const { sourceRows } = table.prepared;
    const { scoredRows } = fitted.result;
    const rows = sourceRows ? gather(sourceRows, scoredRows) : scoredRows;
    return (
      former && {
        former,
        table: await wholeTable(context),
        rows,
        refitted: scoredModelOf(fitted),
        by: work.rankBy,
        seed: work.task.seed,
      }
    );
  },
  run(order, host) {
    const outcome = attemptNow(() => scoreFormer(order, host.poll));
    if (!outcome.ok && ['cancelled', 'internal'].includes(outcome.problem.code)) unwrap(outcome);
    return outcome;
  },
});

/** After the table was replaced: the old model on the new rows, beside the refitted one. */
export const formerScores = query({
  args: {},
  depends: ['table', 'task', 'results', 'ranking', 'work'],
  async run({ former, results, work, ask }) {
    const fitted = results.find(({ model }) => model.id === former?.model);
    if (!former || !fitted) return null;
    const { id: model, name } = fitted.model;
    const outcome =
      fitted.result.basis === 'training'
        ? ON_TRAINING_ROWS
        : await ask(formerNumbers, { model, source: work.source.id });
    if (!outcome) return null;
    return {
      numbers: outcome.ok ? { model: fitted.kind.id, name, ...outcome.value } : null,
      view: viewFormer(outcome, {
        name,
        file: former.file,
        recalibratedOn: former.recalibratedOn,
        by: work.rankBy,
        isGrouped: work.task.group !== null,
      }),
    };
  },
});
