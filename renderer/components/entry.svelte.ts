export interface Entry<Value> {
  /** What the control shows. */
  shown: Value;

  /** Takes what a control's handler answered. A promise is a change that may be refused, after which the control shows what holds. */
  settle(answer: unknown): Promise<void>;
}

/** The state of a control for `value`. Call it while a component is being set up. */
export function entry<Value>(value: () => Value): Entry<Value> {
  // Only a new value, and not each redraw around it, replaces what is being entered.
  const held = $derived(value());
  let shown = $derived(held);
  let latest: unknown;
  return {
    get shown() {
      return shown;
    },
    set shown(next) {
      shown = next;
    },

    async settle(answer) {
      latest = answer;
      if (!(answer instanceof Promise)) return;
      const entered = shown;
      await answer.finally(() => {
        if (latest === answer && shown === entered) shown = held;
      });
    },
  };
}
