import type { Direction } from '@shared/queries/protocol';

const MOST_STEPS = 200;

/** Earlier and undone values of a document. */
export class History<Value> {
  private past = $state.raw<Value[]>([]);
  private future = $state.raw<Value[]>([]);
  private gesture: string | null = null;

  destination(direction: Direction): Value | undefined {
    return (direction === 'undo' ? this.past : this.future).at(-1);
  }

  /** Changes in a row under the same `gesture`, such as one drag, make one step. */
  record(before: Value, gesture: string | null): void {
    if (gesture === null || gesture !== this.gesture)
      this.past = [...this.past.slice(1 - MOST_STEPS), before];
    this.future = [];
    this.gesture = gesture;
  }

  clear(): void {
    this.past = [];
    this.future = [];
    this.endGesture();
  }

  endGesture(): void {
    this.gesture = null;
  }

  /** Leaves `current` for the destination, which it answers with. */
  travel(direction: Direction, current: Value): Value {
    const destination = this.destination(direction) ?? current;
    const [from, to] = direction === 'undo' ? (['past', 'future'] as const) : (['future', 'past'] as const);
    this[from] = this[from].slice(0, -1);
    this[to] = [...this[to], current];
    this.endGesture();
    return destination;
  }
}
