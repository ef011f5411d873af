import type { EngineApi } from '@shared/queries/protocol';
import type { Workspace } from '../workspace';
import { comparingApi } from './comparing';
import { exploreApi } from './explore';
import { fittingApi } from './fitting';
import { predictingApi } from './predicting';
import { projectApi } from './project';
import { reportApi } from './report';
import { resultApi } from './results';
import { tableApi } from './table';

export function engineApi(space: Workspace): EngineApi {
  return {
    ...tableApi(space),
    ...fittingApi(space),
    ...resultApi(space),
    ...exploreApi(space),
    ...comparingApi(space),
    ...predictingApi(space),
    ...projectApi(space),
    ...reportApi(space),
  };
}
