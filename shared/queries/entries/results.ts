import { z } from 'zod';
import { confusionRanges as rangesOverDraws } from '../../explain/confusion-ranges';
import { listCellRows } from '../../present/cell-rows';
import { firstChoice, viewNormals } from '../../present/figures/normals';
import { samplerFigures } from '../../present/figures/sampler';
import { listMemberships } from '../../present/memberships';
import { ON_SCREEN, viewResult } from '../../present/result-view';
import { scoringFits } from '../../validation/result';
import { pooledQuery, query } from '../query';
import { index, text } from '../schemas/common';

export const result = query({
  args: { model: text },
  depends: ['result', 'overlays'],
  run: ({ fitted }) => viewResult(fitted.result, fitted.overlay, ON_SCREEN),
});

export const cellRows = query({
  args: { model: text, cell: z.object({ truth: index, predicted: index }), start: index },
  depends: ['result', 'decision'],
  run: ({ fitted: { result, rule }, table }, { cell, start }) =>
    listCellRows(result, table.prepared, rule, cell, start),
});

export const confusionRanges = pooledQuery({
  args: { model: text },
  depends: ['result', 'decision'],
  input: ({ dataset, fitted: { result, rule } }) =>
    result.parts.posterior && { dataset, fits: scoringFits(result), rule },
  run: ({ dataset, fits, rule }, host) => rangesOverDraws(dataset, fits, rule, host.poll),
});

export const sampler = query({
  args: { model: text, parameter: text.nullable() },
  depends: ['result'],
  run({ fitted }, { parameter }) {
    const { posterior } = fitted.result.parts;
    return posterior && samplerFigures(posterior, parameter);
  },
});

export const normals = query({
  args: {
    model: text,
    wanted: z.object({ feature: index, second: index, below: z.number().nullable() }).partial(),
  },
  depends: ['result'],
  run({ fitted }, { wanted }) {
    const { normals } = fitted.result.parts;
    if (!normals) return null;
    const choice = { ...firstChoice(normals), ...wanted };
    return { choice, view: viewNormals(normals, choice) };
  },
});

export const memberships = query({
  args: { model: text, start: index },
  depends: ['result'],
  run: ({ fitted, table, dataset }, { start }) =>
    listMemberships(fitted.result, table.prepared, dataset, start),
});
