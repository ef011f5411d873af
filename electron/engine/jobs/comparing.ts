import { compare, type Comparison, type Contender } from '@shared/compare/compare';
import { type HardRows, hardRows } from '@shared/compare/hard-rows';
import { importance } from '@shared/compare/importance';
import type { Figure } from '@shared/figures/figure';
import type { Host } from '@shared/fitting/context';
import { findModel } from '@shared/models/registry';
import type { Rescoring } from './fitting';

export const COMPARING_JOBS = {
  compare(
    { contenders, ...options }: { contenders: Contender[] } & Parameters<typeof compare>[1],
    host: Host,
  ): Comparison {
    return compare(contenders, options, host.poll);
  },

  hardRows({ contenders }: { contenders: Contender[] }, host: Host): HardRows {
    return hardRows(contenders, host.poll);
  },

  importance({ dataset, kind, fits }: Rescoring, host: Host): Figure {
    return importance(dataset, findModel(kind), fits, host.poll);
  },
};
