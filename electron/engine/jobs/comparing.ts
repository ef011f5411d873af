import { compare, type Comparison, type ScoredModel } from '@shared/compare/compare';
import { hardRows, type HardRows } from '@shared/compare/hard-rows';
import { importance } from '@shared/explain/importance';
import type { Host } from '@shared/pipeline/context';
import type { Figure } from '@shared/present/figures/figure';
import { importanceFigure } from '@shared/present/figures/importance';
import type { Rescoring } from './fitting';

export const COMPARING_JOBS = {
  compare(
    { models, ...options }: { models: ScoredModel[] } & Parameters<typeof compare>[1],
    host: Host,
  ): Comparison {
    return compare(models, options, host.poll);
  },

  hardRows({ models }: { models: ScoredModel[] }, host: Host): HardRows {
    return hardRows(models, host.poll);
  },

  importance({ dataset, fits }: Rescoring, host: Host): Figure {
    return importanceFigure(importance(dataset, fits, host.poll));
  },
};
