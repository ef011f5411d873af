const MOST_STEPS = 200;

/** Earlier and undone values of a document. */
export class History<Value> {
  private past = $state.raw<Value[]>([]);
  private future = $state.raw<Value[]>([]);
  private gesture: string | null = null;

  get previous(): Value | undefined {
    return this.past.at(-1);
  }

  get next(): Value | undefined {
    return this.future.at(-1);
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

  stepBack(current: Value): void {
    this.past = this.past.slice(0, -1);
    this.future = [...this.future, current];
    this.endGesture();
  }

  stepForward(current: Value): void {
    this.future = this.future.slice(0, -1);
    this.past = [...this.past, current];
    this.endGesture();
  }
}
