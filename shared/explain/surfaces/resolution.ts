/** How finely an animation is computed. It depends on the task's size and never on a clock, so an animation is the same everywhere. */

import { rowWork } from '../row-work';

export interface Resolution {
  /** Points along each side of a surface. */
  size: number;
  /** Points of the grid on the other features. */
  gridPoints: number;
  /** Posterior draws behind each point of a surface, shared out among the grid's points. */
  draws: number;
  frames: number;
}

export interface Demand {
  panels: number;
  terms: number;
  classes: number;
  sampled: boolean;
  /** What a row takes beyond a linear model's work. */
  extra: number;
  /** As many as there are: 1 where the other features follow the data, and for a model without a history. */
  gridPoints: number;
  frames: number;
}

/** In multiplications, which take about a nanosecond each. */
const STILL_BUDGET = 3.5e8;
const ANIMATION_BUDGET = 1.2e9;

export const MOST_FRAMES = 90;
const FINEST: Resolution = { size: 41, gridPoints: 625, draws: 400, frames: MOST_FRAMES };
/** What is given up, least missed first, until the work is within the budget. */
const CONCESSIONS: Partial<Resolution>[] = [
  { draws: 200 },
  { gridPoints: 125 },
  { draws: 100 },
  { size: 33 },
  { gridPoints: 50, draws: 50 },
  { size: 29 },
  { gridPoints: 25 },
  { size: 25 },
  { draws: 25 },
  { size: 21 },
  { frames: 60 },
  { size: 17 },
  { gridPoints: 10, draws: 10 },
  { frames: 40 },
  { size: 13 },
  { gridPoints: 5, draws: 5 },
  { size: 9, frames: 20 },
];

/** The draws for each of the grid's points. */
export function drawsEach({ draws, gridPoints }: Resolution): number {
  return Math.ceil(draws / gridPoints);
}

export function chooseResolution(demand: Demand): Resolution {
  const budget = demand.frames > 1 ? ANIMATION_BUDGET : STILL_BUDGET;
  const work = (resolution: Resolution): number => {
    const predictions = resolution.frames * (demand.sampled ? drawsEach(resolution) : 1);
    const writing = 3 * demand.terms;
    return (
      demand.panels * resolution.size ** 2 * resolution.gridPoints * (predictions * rowWork(demand) + writing)
    );
  };
  const limited = (resolution: Resolution): Resolution => ({
    ...resolution,
    gridPoints: Math.min(resolution.gridPoints, demand.gridPoints),
    frames: Math.min(resolution.frames, demand.frames),
  });
  return CONCESSIONS.reduce<Resolution>(
    (resolution, concession) =>
      work(resolution) <= budget ? resolution : limited({ ...resolution, ...concession }),
    limited(FINEST),
  );
}
