import type { OverviewView } from '@shared/present/explore/overview';
import type { Dataset } from '@shared/task/dataset';
import { Remembered } from './remembered';
import type { SideJobs } from './side-jobs';

const overviews = new Remembered<Dataset, OverviewView>();

export function overviewOf(dataset: Dataset, taskKey: string, side: SideJobs): Promise<OverviewView> {
  return overviews.get(dataset, taskKey, () => side.run('overview', { dataset }, [taskKey]));
}
