import { z } from 'zod';
import { canExport, MODEL_FORMATS } from '../../export/formats';
import { describeOffer } from '../../present/export-offer';
import { query } from '../query';
import { text } from '../schemas/common';
import { ranks } from './comparing';

export const exportFormats = query({
  args: { model: text },
  depends: ['result'],
  run: ({ fitted: { kind } }) => MODEL_FORMATS.filter((format) => canExport(kind, format)),
});

/** Where the model cannot be exported in this format: why not, and the best one that can. */
export const exportRefusal = query({
  args: { model: text, format: z.enum(MODEL_FORMATS) },
  depends: ['result', 'results', 'ranking'],
  async run({ fitted: { model, kind }, results, ask }, { format }) {
    if (canExport(kind, format)) return { refusal: null };
    const able = results.filter((other) => canExport(other.kind, format)).map((other) => other.model);
    const among = await ask(ranks, { models: able.map(({ id }) => id) });
    const best = among && able[among.ranks[0].index];
    const ranked = best && (await ask(ranks, { models: [model.id, best.id] }));
    return {
      refusal: {
        message: describeOffer(
          { name: model.name, asSql: canExport(kind, 'sql') },
          format,
          best && ranked && { best: best.name, ranked },
        ),
        best,
      },
    };
  },
});
