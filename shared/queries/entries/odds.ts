import { hasOddsRatios } from '../../explain/odds/has-odds';
import { oddsRatiosOf } from '../../explain/odds/odds-ratios';
import type { Encoding } from '../../preprocess/design/encoding';
import { abridged } from '../../present/odds/ratios';
import { ON_SCREEN } from '../../present/result-view';
import { pooledQuery, query } from '../query';
import { text } from '../schemas/common';

export const oddsRatios = pooledQuery({
  args: { model: text },
  depends: ['result'],
  input({ dataset, fitted: { result } }) {
    const { coefficients } = result.parts;
    // A model that has coefficients has a design matrix for its input.
    const encoding = result.fit.preprocessing as Encoding;
    return hasOddsRatios(coefficients) ? { dataset, encoding, coefficients } : null;
  },
  run: ({ dataset, encoding, coefficients }, host) =>
    oddsRatiosOf(dataset, encoding, coefficients, host.poll),
});

export const listedOdds = query({
  args: { model: text },
  depends: ['result'],
  async run({ ask }, { model }) {
    const odds = await ask(oddsRatios, { model });
    return odds && abridged(odds, ON_SCREEN.coefficients);
  },
});
