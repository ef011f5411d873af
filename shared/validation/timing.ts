import type { Host, Span } from '../pipeline/context';

/** Notes when a fit computes, here or in its subtasks, and so leaves out its waits behind other models. */
export function startTiming(host: Host): { host: Host; stop: () => Span[] } {
  const spans: Span[] = [];
  let start = host.now();
  const runSubtasks: Host['runSubtasks'] = async (subtask, runs) => {
    spans.push([start, host.now()]);
    const outcomes = await host.runSubtasks(subtask, runs);
    spans.push(...outcomes.map(({ span }) => span));
    start = host.now();
    return outcomes;
  };
  return { host: { ...host, runSubtasks }, stop: () => [...spans, [start, host.now()]] };
}

/** The time during which any of them ran; they overlap when they run on several threads. */
export function coveredSeconds(spans: Span[]): number {
  let [covered, reached] = [0, -Infinity];
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    covered += Math.max(0, end - Math.max(start, reached));
    reached = Math.max(reached, end);
  }
  return covered / 1000;
}
