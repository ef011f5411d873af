import type { Component } from 'svelte';
import type { Task } from '@shared/core/work/task';
import type { Model } from '@shared/core/work/work';
import type { Evaluation } from '@shared/metrics/metrics';
import type { ResultView } from '@shared/present/result-view';
import type { ResultTab } from '../state/place.svelte';
import ChecksTab from './ChecksTab.svelte';
import CoefficientsTab from './CoefficientsTab.svelte';
import CurvesTab from './CurvesTab.svelte';
import EffectsTab from './EffectsTab.svelte';
import NormalsTab from './NormalsTab.svelte';
import OverviewTab from './OverviewTab.svelte';
import SamplerTab from './SamplerTab.svelte';
import TreeTab from './TreeTab.svelte';

export interface TabProps {
  model: Model;
  task: Task;
  result: ResultView;
  evaluation: Evaluation;
  cutoff: number;
}

interface Tab {
  name: ResultTab;
  component: Component<TabProps>;
}

/** A tab for each part that the result has. */
export function tabsOf({
  coefficients,
  tree,
  effects,
  posterior,
  normals,
  check,
  criteria,
}: ResultView): Tab[] {
  const tabs: (Tab | undefined)[] = [
    { name: 'Overview', component: OverviewTab },
    { name: 'Curves', component: CurvesTab },
    coefficients && { name: 'Coefficients', component: CoefficientsTab },
    tree && { name: 'Tree', component: TreeTab },
    effects && { name: 'Effects', component: EffectsTab },
    normals && { name: normals, component: NormalsTab },
    posterior && { name: 'Sampler', component: SamplerTab },
    (check ?? criteria) && { name: 'Checks', component: ChecksTab },
  ];
  return tabs.filter((tab) => !!tab);
}
