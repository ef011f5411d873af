import { drawsToPredict, PILOT_DRAWS, scoreVariance } from '../../mcmc/prediction-draws';
import { Scorer } from './scorer';
import { countStates, stateAt, type States, thinStates } from './state';

export function thinnedScorers(states: States, most: number, poll: () => void): Scorer[] {
  return thinStates(states, most).map((state) => {
    poll();
    return Scorer.of(state);
  });
}

/** How many draws a prediction averages, where one row under one draw takes `work`. */
export function predictingDraws(states: States, work: number, poll: () => void): number {
  const pilot = thinnedScorers(states, PILOT_DRAWS, poll).map(({ weights }) => weights);
  return drawsToPredict(scoreVariance(pilot, states.size + 1), work);
}

/** The one draw that lies `position` (0 to below 1) through the draws. */
export function scorerAt(states: States, position: number): Scorer {
  return Scorer.of(stateAt(states, Math.floor(position * countStates(states))));
}
