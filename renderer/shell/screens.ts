import ChartScatter from '@lucide/svelte/icons/chart-scatter';
import ChartSpline from '@lucide/svelte/icons/chart-spline';
import Crosshair from '@lucide/svelte/icons/crosshair';
import FileText from '@lucide/svelte/icons/file-text';
import Lightbulb from '@lucide/svelte/icons/lightbulb';
import Table from '@lucide/svelte/icons/table-2';
import Trophy from '@lucide/svelte/icons/trophy';
import type { Component } from 'svelte';
import type { Screen } from '@shared/queries/protocol';
import ReportScreen from '../screens/ReportScreen.svelte';
import CompareScreen from '../screens/compare/CompareScreen.svelte';
import DataScreen from '../screens/data/DataScreen.svelte';
import ExplainScreen from '../screens/explain/ExplainScreen.svelte';
import ExploreScreen from '../screens/explore/ExploreScreen.svelte';
import ModelsScreen from '../screens/models/ModelsScreen.svelte';
import PredictScreen from '../screens/predict/PredictScreen.svelte';
import type { Opened } from '../state/session.svelte';

interface ScreenView {
  label: string;
  icon: Component<{ size: number }>;
  component: Component<Opened>;
  /** Completes "Open a table to …". */
  purpose: string;
}

export const SCREEN_VIEWS: Record<Screen, ScreenView> = {
  data: { label: 'Data', icon: Table, component: DataScreen, purpose: 'see its rows and columns' },
  explore: {
    label: 'Explore',
    icon: ChartScatter,
    component: ExploreScreen,
    purpose: 'see how its classes differ',
  },
  models: {
    label: 'Models',
    icon: ChartSpline,
    component: ModelsScreen,
    purpose: 'choose what to predict and watch models learn it',
  },
  compare: {
    label: 'Compare',
    icon: Trophy,
    component: CompareScreen,
    purpose: 'see which model is really better',
  },
  explain: {
    label: 'Explain',
    icon: Lightbulb,
    component: ExplainScreen,
    purpose: 'see what drives a model, whom it serves and what it is worth',
  },
  predict: {
    label: 'Predict',
    icon: Crosshair,
    component: PredictScreen,
    purpose: 'fit a model that can classify new rows',
  },
  report: {
    label: 'Report',
    icon: FileText,
    component: ReportScreen,
    purpose: 'fit models and hand over their results as a PDF',
  },
};
