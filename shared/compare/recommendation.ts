/** Why the first model of a comparison is the one to use. */

import { least } from 'd3-array';
import { quote } from '../core/format';
import { aheadOfFirst } from './gaps';
import { RANK_BY, scoreName } from './rank-by';
import type { Findings, Rank } from './types';

/** The converged model with the best score, where that is not the first. */
function leaderOf({ by, models, ranks }: Findings): Rank | undefined {
  return aheadOfFirst(by, ranks).find(({ index }) => !models[index].stopsShort);
}

/** `reason` follows the first model's name. With `others`, it names the best model and the simplest that is as good. */
export function describeChoice(findings: Findings): { reason: string; others: string } {
  const { by, models, ranks } = findings;
  const [first] = ranks;
  const nameOf = ({ index }: Rank): string => quote(models[index].name);
  const scoreOf = ({ score }: Rank): string => RANK_BY[by].format(score);
  const complexity = ({ index }: Rank): number => models[index].complexity;
  const rivals = ranks.filter(({ index }) => !models[index].isGuess && !models[index].stopsShort);
  const asGood = rivals.filter(
    ({ standing, againstGuess }) => standing === 'tied' && againstGuess === 'better',
  );
  const simplest = least([first, ...asGood], complexity) ?? first;
  const leader = leaderOf(findings);
  const top = aheadOfFirst(by, ranks).at(0);
  const unfinished = top === leader ? undefined : top;

  const reason = (): string => {
    if (!leader)
      return `has the best ${scoreName(by)} (${scoreOf(first)})${unfinished ? ' of the fits that converged' : ''}`;
    const best = `the best${unfinished ? ' fit that converged' : ''}, ${nameOf(leader)}`;
    if (complexity(first) < complexity(leader)) return `is simpler than ${best}, and scores almost the same`;
    return `scores almost the same as ${best}${models[leader.index].yardstick ? ', which is only a yardstick' : ''}`;
  };
  const others = (): string => {
    if (unfinished)
      return `${nameOf(unfinished)} (${scoreOf(unfinished)}) is only an unfinished logistic regression.`;
    if (simplest === first) {
      const hasSimpler = rivals.some((rank) => complexity(rank) < complexity(first));
      return hasSimpler ? 'No simpler model is as good.' : 'No other model is simpler.';
    }
    if (simplest === leader) return `${nameOf(leader)} is also the simplest that is as good.`;
    const scores =
      scoreOf(simplest) === scoreOf(first) ? '' : ` (${scoreOf(simplest)} against ${scoreOf(first)})`;
    const trails = scores && (simplest.behind?.by ?? 0) > 0 ? `, but it scores less well${scores}` : '';
    return `${nameOf(simplest)} is the simplest that is not clearly worse${trails}.`;
  };
  return { reason: reason(), others: others() };
}

/** For the fine print: why the best score did not decide. */
export function describeLead(findings: Findings): string | null {
  const leader = leaderOf(findings);
  if (!leader) return null;
  const name = quote(findings.models[leader.index].name);
  return `The lead of ${name} is too small to matter, so Sepal’s usual order of preference among the models decides.`;
}
