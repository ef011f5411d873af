import type { Task } from './task';
import type { Model } from './work';

/** Where a step of a tour takes the user. */
export type TourView =
  | { screen: 'data' | 'compare' }
  | { screen: 'explore'; exploreTab: 'Pairs' }
  | { screen: 'models'; resultTab: 'Overview' | 'Sampler' }
  | { screen: 'explain'; explainTab: 'Drivers' | 'Decisions' }
  | { screen: 'predict'; listed: 'scored' };

export interface TourStep {
  /** What to look at, once the step has been taken. */
  text: string;
  view: TourView;
  /** The kind of the model to select. */
  model?: string;
  /** Given to that model. */
  overlay?: Model['overlay'];
  task?: Partial<Task>;
}

/** Each step after the first has the label of the button that leads to it. */
export type Tour = [TourStep, ...(TourStep & { label: string })[]];
