import type { Cuts } from '../forest/tree';

/** Trees whose leaves add to the scores, packed one after another. A link is a cut's index, or the complement of a leaf's. */
export interface Ensemble extends Omit<Cuts, 'links'> {
  /** As in a forest's tree, so that `childOf` walks both. The first is not used. */
  links: Int32Array;
  /** What each leaf adds. */
  values: Float64Array;
  /** The training rows that reach each leaf. A cut's are the sum of its leaves'. */
  covers: Int32Array;
  /** The link to each tree's root, iteration after iteration. Tree `t` adds to score `t % start.length`. */
  roots: Int32Array;
  treesPerIteration: number;
  /** The scores before any tree: one for each class or, of two classes, the log-odds of the second. */
  start: number[];
}

/** The arrays of an ensemble while it grows. A `slot` is a place in the links, or -1 for a new tree's root. */
export class Trees {
  private readonly columns: number[] = [];
  private readonly rules: number[] = [];
  private readonly gapsRight: number[] = [];
  private readonly sets: number[] = [];
  private readonly links = [0];
  private readonly values: number[] = [];
  private readonly covers: number[] = [];
  private readonly roots: number[] = [];
  /** After each iteration, the lengths to cut the arrays back to. */
  private readonly marks = [this.lengths()];

  /** `rule` is a number's last bin on the left, or a category's bins on the right. Returns the left child's slot. */
  addCut(slot: number, column: number, rule: number | Uint8Array, gapsRight: boolean): number {
    this.link(slot, this.columns.length);
    this.columns.push(column);
    this.rules.push(typeof rule === 'number' ? rule : ~this.sets.length);
    if (typeof rule !== 'number') for (const byte of rule) this.sets.push(byte);
    this.gapsRight.push(+gapsRight);
    return this.links.push(0, 0) - 2;
  }

  addLeaf(slot: number, value: number, cover: number): void {
    this.link(slot, ~this.values.length);
    this.values.push(value);
    this.covers.push(cover);
  }

  endIteration(): void {
    this.marks.push(this.lengths());
  }

  /** The first `iterations`, with every leaf times `share`. */
  pack(iterations: number, share: number, start: number[]): Ensemble {
    const [cuts, bytes, leaves, trees] = this.marks[iterations];
    return {
      columns: new Int32Array(this.columns.slice(0, cuts)),
      rules: new Int32Array(this.rules.slice(0, cuts)),
      gapsRight: new Uint8Array(this.gapsRight.slice(0, cuts)),
      sets: new Uint8Array(this.sets.slice(0, bytes)),
      links: new Int32Array(this.links.slice(0, 2 * cuts + 1)),
      values: new Float64Array(this.values.slice(0, leaves).map((value) => share * value)),
      covers: new Int32Array(this.covers.slice(0, leaves)),
      roots: new Int32Array(this.roots.slice(0, trees)),
      treesPerIteration: this.marks[1][3],
      start,
    };
  }

  private link(slot: number, to: number): void {
    if (slot < 0) this.roots.push(to);
    else this.links[slot] = to;
  }

  private lengths(): number[] {
    return [this.columns.length, this.sets.length, this.values.length, this.roots.length];
  }
}
