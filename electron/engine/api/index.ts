import type { EngineApi } from '@shared/protocol';
import type { Workspace } from '../workspace';
import { exploreApi } from './explore';
import { fittingApi } from './fitting';
import { reportApi } from './report';
import { resultApi } from './results';
import { tableApi } from './table';

export function engineApi(space: Workspace): EngineApi {
  return {
    ...tableApi(space),
    ...fittingApi(space),
    ...resultApi(space),
    ...exploreApi(space),
    ...reportApi(space),
  };
}
