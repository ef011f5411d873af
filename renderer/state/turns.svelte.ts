import { engine } from './engine';

export const TURN_KINDS = ['open', 'change', 'recover', 'save'] as const;
type Kind = (typeof TURN_KINDS)[number];

interface Turn {
  kind: Kind;
  ended: Promise<void>;
  isDropped: boolean;
}

/** Whatever makes the engine's table or saves it takes its turn, and so starts from what the one before left. */
class Turns {
  private queue = $state.raw<Turn[]>([]);

  /** Whether one of these kinds is under way or waiting. */
  has(...kinds: Kind[]): boolean {
    return this.queue.some(({ kind }) => kinds.includes(kind));
  }

  /** Answers with null where the job was dropped before its turn. */
  async take<Value>(kind: Kind, job: () => Promise<Value>): Promise<Value | null> {
    const { promise: ended, resolve: end } = Promise.withResolvers<void>();
    const turn = { kind, ended, isDropped: false };
    const earlier = this.queue.at(-1);
    this.queue = [...this.queue, turn];
    try {
      await earlier?.ended;
      return turn.isDropped ? null : await job();
    } finally {
      this.queue = this.queue.filter((other) => other !== turn);
      end();
    }
  }

  /** Cancels the job of these kinds that is under way, drops those that wait, and answers once all have ended. */
  async stop(...kinds: Kind[]): Promise<void> {
    const stopped = this.queue.filter(({ kind }) => kinds.includes(kind));
    for (const turn of stopped) turn.isDropped = true;
    if (stopped.includes(this.queue[0])) void engine().cancelFileWork();
    await stopped.at(-1)?.ended;
  }
}

export const turns = new Turns();
