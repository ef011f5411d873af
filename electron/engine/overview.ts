import type { Overview } from '@shared/explore/types';
import type { Dataset } from '@shared/task/dataset';
import { Remembered } from './remembered';
import type { SideJobs } from './side-jobs';

const overviews = new Remembered<Dataset, Overview>();

export function overviewOf(dataset: Dataset, taskKey: string, side: SideJobs): Promise<Overview> {
  return overviews.get(dataset, taskKey, () => side.run('overview', { dataset }, [taskKey]));
}
