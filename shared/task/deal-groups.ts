import { createRandom, shuffle } from '../numerics/random/random';
import { countCodes } from '../table/classes';
import { countGroups, tallyGroups, type GroupTally } from './groups';

/** Groups that hold more of some class are harder to place, and go first; those within a factor of two, at random. */
function dealingOrder(tally: GroupTally, count: number, totals: number[], seed: number): number[] {
  const ranks: number[][] = [];
  for (let group = 0; group < count; group++) {
    let largest = 0;
    tally(group, (label, rows) => (largest = Math.max(largest, rows / totals[label])));
    (ranks[Math.floor(-Math.log2(largest))] ??= []).push(group);
  }
  const random = createRandom([seed]);
  ranks.forEach((rank) => shuffle(rank, random));
  return ranks.flat();
}

/**
 * Each row's pile, for piles whose sizes should be in the proportions of `shares`. A group goes whole to the pile
 * where it adds least to the sum of (the pile's part of a class)² / share, which is lowest when every class is
 * divided in those proportions. No pile stays empty, given as many groups as piles.
 */
export function dealGroups(
  labels: Int32Array,
  groups: Int32Array,
  shares: number[],
  seed: number,
): Int32Array {
  const totals = countCodes(labels, countGroups(labels));
  const tally = tallyGroups(labels, groups);
  const order = dealingOrder(tally, countGroups(groups), totals, seed);
  const held = shares.map(() => new Float64Array(totals.length));
  const sizes = new Float64Array(shares.length);
  const costs = new Float64Array(shares.length);
  const pileOf = new Int32Array(order.length);
  const addCosts = (label: number, rows: number): void => {
    for (let pile = 0; pile < shares.length; pile++)
      costs[pile] += (rows * (2 * held[pile][label] + rows)) / totals[label] ** 2 / shares[pile];
  };
  let empty = shares.length;
  order.forEach((group, dealt) => {
    costs.fill(0);
    tally(group, addCosts);
    let best = 0;
    for (let pile = 1; pile < shares.length; pile++) {
      if ((costs[pile] - costs[best] || sizes[pile] / shares[pile] - sizes[best] / shares[best]) < 0)
        best = pile;
    }
    if (order.length - dealt === empty && dealt > 0) best = sizes.indexOf(0);
    if (sizes[best] === 0) empty--;
    pileOf[group] = best;
    tally(group, (label, rows) => {
      held[best][label] += rows;
      sizes[best] += rows;
    });
  });
  return groups.map((group) => pileOf[group]);
}
