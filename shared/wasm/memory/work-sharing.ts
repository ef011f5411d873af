/**
 * Idle threads help with a pass over a large matrix. The leader posts a wave of chunks on a board in the
 * matrix's memory, and every thread takes chunks until none is left. So the leader never waits for a thread to
 * arrive, and a chunk's sums are the same whoever makes them.
 */

import { BOARD_AT, type KernelMemory, kernelsFor } from './kernel-memory';

/** Threads on one pass, each with scratch of its own. The leader has lane 0. */
export const LANES = 8;

const [UNTAKEN, FINISHED, JOB, FIRST_CHUNK, CHUNKS, LED, HELPED, LANES_IN_USE] = [0, 1, 2, 3, 4, 5, 6, 7];
/** Looks at the board before sleeping. Passes follow each other sooner than a thread wakes. */
const SPINS = 30_000;
const NAP_MS = 2;
const MOST_NAPS = 10;

let callForHelp: ((memory: KernelMemory) => void) | null = null;

/** `call` should have idle threads `assist` with the memory. It is called for every wave, and must not block. */
export function onWantingHelp(call: (memory: KernelMemory) => void): void {
  callForHelp = call;
}

function boardOf(memory: KernelMemory): Int32Array {
  return new Int32Array(memory.buffer, BOARD_AT, LANES_IN_USE + 1);
}

function takeChunk(board: Int32Array, memory: KernelMemory, lane: number): boolean {
  const untaken = Atomics.load(board, UNTAKEN);
  if (untaken === 0) return false;
  if (Atomics.compareExchange(board, UNTAKEN, untaken, untaken - 1) !== untaken) return true;
  // Working from opposite ends, threads meet the same rows pass after pass, and find them in their own caches.
  const index = lane === 0 ? board[LED]++ : board[CHUNKS] - 1 - Atomics.add(board, HELPED, 1);
  try {
    kernelsFor(memory).runChunk(board[JOB], board[FIRST_CHUNK] + index, 1 + index, lane);
  } finally {
    Atomics.add(board, FINISHED, 1);
    Atomics.notify(board, FINISHED);
  }
  return true;
}

/** Waits while a counter holds `value`, for a nap at most. */
function linger(board: Int32Array, counter: number, value: number): void {
  for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(board, counter) !== value) return;
  Atomics.wait(board, counter, value, NAP_MS);
}

/** Runs `chunks` chunks of a job from `first` on, into the slots from 1 on. */
export function leadWave(
  memory: KernelMemory,
  job: number,
  first: number,
  chunks: number,
  poll: () => void,
): void {
  const board = boardOf(memory);
  board[FINISHED] = board[LED] = board[HELPED] = 0;
  board[JOB] = job;
  board[FIRST_CHUNK] = first;
  board[CHUNKS] = chunks;
  Atomics.store(board, UNTAKEN, chunks);
  Atomics.notify(board, UNTAKEN);
  callForHelp?.(memory);
  try {
    do poll();
    while (takeChunk(board, memory, 0));
  } finally {
    // Even a cancelled pass waits for the chunks in hand, which would otherwise count towards the next wave.
    const taken = chunks - Atomics.exchange(board, UNTAKEN, 0);
    for (let done; (done = Atomics.load(board, FINISHED)) < taken;) linger(board, FINISHED, done);
  }
}

/** Takes chunks until this thread is `wanted` elsewhere, or no more come. */
export function assist(memory: KernelMemory, wanted: () => boolean): void {
  const board = boardOf(memory);
  let lane = 1;
  while (lane < LANES && Atomics.or(board, LANES_IN_USE, 1 << lane) & (1 << lane)) lane++;
  if (lane === LANES) return;
  try {
    for (let naps = 0; naps < MOST_NAPS && !wanted(); naps++) {
      if (takeChunk(board, memory, lane)) naps = 0;
      else linger(board, UNTAKEN, 0);
    }
  } finally {
    Atomics.and(board, LANES_IN_USE, ~(1 << lane));
  }
}
