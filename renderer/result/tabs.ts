import type { Component } from 'svelte';
import type { Evaluation } from '@shared/evaluation/metrics';
import type { Task } from '@shared/task/task';
import type { ResultView } from '@shared/views/result-view';
import type { Model } from '@shared/work';
import CoefficientsTab from './CoefficientsTab.svelte';
import CurvesTab from './CurvesTab.svelte';
import OverviewTab from './OverviewTab.svelte';

export interface TabProps {
  model: Model;
  task: Task;
  result: ResultView;
  evaluation: Evaluation;
}

interface Tab {
  name: string;
  component: Component<TabProps>;
  /** The part of a result that the tab shows, where a model may lack it. */
  part?: keyof ResultView;
}

const TABS: Tab[] = [
  { name: 'Overview', component: OverviewTab },
  { name: 'Curves', component: CurvesTab },
  { name: 'Coefficients', component: CoefficientsTab, part: 'coefficients' },
];

export function tabsOf(result: ResultView): Tab[] {
  return TABS.filter(({ part }) => !part || result[part]);
}
