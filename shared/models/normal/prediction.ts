import { Scorer } from './scorer';
import { countStates, stateAt, type States, thinStates } from './state';

/** Roughly the multiplications that a prediction may take before it uses fewer draws. */
const WORK = 300_000_000;
/** A huge table gives a narrow posterior, which this many draws describe well. */
const FEWEST_DRAWS = 12;

export function drawsForRows(rows: number, workADraw: number): number {
  return Math.max(FEWEST_DRAWS, Math.floor(WORK / (Math.max(1, rows) * workADraw)));
}

export function thinnedScorers(states: States, most: number, poll: () => void): Scorer[] {
  return thinStates(states, most).map((state) => {
    poll();
    return Scorer.of(state);
  });
}

/** The one draw that lies `position` (0 to below 1) through the draws. */
export function scorerAt(states: States, position: number): Scorer {
  return Scorer.of(stateAt(states, Math.floor(position * countStates(states))));
}
