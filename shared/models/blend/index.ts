import { z } from 'zod';
import { sum } from 'd3-array';
import { count, real } from '../../core/stored';
import type { Settings } from '../../core/work/settings';
import { addScaled } from '../../numerics/algebra/vectors';
import { isCoded, type Coding } from '../../preprocess/coding';
import { noFeatures, type Preprocessing, type Preprocessor } from '../../preprocess/preprocessor';
import { rowsFor, type Rows } from '../../preprocess/rows';
import { storedPreprocessing } from '../../preprocess/stored';
import { costOf } from '../cost';
import type { AnyModelKind, ModelKind } from '../model';

/** One fitted model of a blend. */
export interface Member {
  kind: string;
  version: number;
  name: string;
  weight: number;
  preprocessing: Preprocessing;
  parameters: unknown;
}

export interface Blend {
  members: Member[];
}

/** The rows as they are, with the codings that a column of shares refers to. */
type Raw = { rows: Rows; codings: Coding[] };

const rawColumns: Preprocessor<Raw> = {
  learn: (rows, hints, poll) => ({
    state: noFeatures.learn(rows, hints, poll).state,
    input: { rows, codings: [] },
  }),
  apply: ({ codings }, rows) => ({ rows, codings }),
  width: ({ codings }) => codings.length,
  seconds: () => 0,
  stored: storedPreprocessing,
};

/** What a sampled member's draws take for one row, in nanoseconds. */
const SAMPLED_ROW_WORK = 10_000;

/** A member's own columns, with shares given to the groups that a member has for their levels. */
function regrouped({ rows, codings }: Raw, own: Coding[]): Rows {
  const columns = rowsFor(own, rows).columns.map((column, source) => {
    if (column.kind !== 'shares') return column;
    const [from, to] = [codings.find(({ feature }) => feature === column.name), own[source]];
    if (from?.kind !== 'levels' || to.kind !== 'levels') return column;
    const groupOf = new Map(to.seen);
    const parts = new Map<number, Float64Array>();
    for (const { group, shares } of column.parts) {
      const level = from.seen.find((entry) => entry[1] === group)?.[0] ?? null;
      const isPool = from.pooled !== undefined && group === from.unseenGroup;
      const moved = isPool ? to.unseenGroup : (groupOf.get(level) ?? to.unseenGroup);
      parts.set(moved, parts.get(moved)?.map((share, row) => share + shares[row]) ?? shares);
    }
    if (isCoded(from) && to.pooled !== undefined) {
      // Only the commonest of coded levels are listed, and the rest belong in the member's pool.
      const rest = new Float64Array(column.parts[0].shares.length).fill(1);
      for (const [group, shares] of parts) if (group !== to.unseenGroup) addScaled(rest, -1, shares);
      parts.set(to.unseenGroup, rest);
    }
    return { ...column, parts: Array.from(parts, ([group, shares]) => ({ group, shares })) };
  });
  return { ...rows, columns };
}

/** A weighted mean of the probabilities of models of these kinds. `validation/blend.ts` makes it from their results. */
export function blendOf(kinds: AnyModelKind[]): ModelKind<Settings, Blend, Raw> {
  const kindOf = ({ kind }: Member): AnyModelKind => kinds[kinds.findIndex(({ id }) => id === kind)];
  const [first, ...others] = kinds.map(({ id, version, input, stored }) =>
    z.object({
      kind: z.literal(id),
      version: count.max(version),
      name: z.string(),
      weight: real,
      preprocessing: input.stored,
      parameters: stored,
    }),
  );
  return {
    id: 'blend',
    version: 1,
    input: rawColumns,
    stored: z.object({ members: z.array(z.discriminatedUnion('kind', [first, ...others])).min(1) }),
    label: 'Blend',
    summary: 'A weighted mean of the other models, which often predicts better than any one of them.',
    blends: true,
    takesWeights: true,
    settings: {},
    method: () =>
      'A weighted mean of the other models’ probabilities. The weights minimise the log-loss of their held-out predictions, and each fold is scored with weights from the other folds’ rows.',
    estimate: ({ rows, classes }) => costOf(300 * rows * classes, 0),

    fit() {
      throw new Error('A blend is made from the results of other models');
    },

    predict({ members }, raw, poll) {
      let blended: Float64Array | undefined;
      for (const member of members) {
        const kind = kindOf(member);
        const input = kind.input.apply(
          member.preprocessing,
          regrouped(raw, member.preprocessing.codings),
          poll,
        );
        const own = kind.predict(member.parameters, input, poll);
        kind.input.release?.(input);
        addScaled((blended ??= new Float64Array(own.length)), member.weight, own);
      }
      return blended ?? new Float64Array(0);
    },

    rowWork: ({ members }) =>
      sum(members, (member) =>
        kindOf(member).predictDraw ? SAMPLED_ROW_WORK : (kindOf(member).rowWork?.(member.parameters) ?? 100),
      ),
  };
}
