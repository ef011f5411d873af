<script lang="ts">
  import Clapperboard from '@lucide/svelte/icons/clapperboard';
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import { untrack } from 'svelte';
  import { formatCount } from '@shared/core/format';
  import type { SurfaceAnimation } from '@shared/explain/surfaces/types';
  import type { PairScene } from '../../charts/pairs';
  import { paperTheme } from '../../charts/scheme';
  import { classOrder } from '../../charts/theme';
  import { encodeAnimation, FRAMES_A_SECOND } from './animation';
  import { gif } from './gif.svelte';

  let {
    animation,
    scene,
    model,
    at = $bindable(),
  }: { animation: SurfaceAnimation; scene: PairScene; model: string; at: number } = $props();
  const classes = classOrder();
  const last = $derived(animation.frames.length - 1);
  const iteration = $derived(`Iteration ${formatCount(animation.frames[at].iteration ?? 0)}`);
  let playing = $state(false);

  $effect(() => {
    if (!playing) return;
    const first = untrack(() => (at === last ? 0 : at));
    let began: number | undefined;
    let request = requestAnimationFrame(function advance(now) {
      began ??= now;
      at = Math.min(last, first + Math.round(((now - began) / 1000) * FRAMES_A_SECOND));
      if (at === last) playing = false;
      else request = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(request);
  });

  function save(): Promise<void> {
    return gif.save(`${model} learning`, (progress, signal) =>
      encodeAnimation(scene, animation, model, paperTheme(classes()), progress, signal),
    );
  }
</script>

<div class="card row">
  <button class="button primary" onclick={() => (playing = !playing)}>
    {#if playing}<Pause size={14} />Pause{:else}<Play size={14} />Play{/if}
  </button>
  <input
    class="grow"
    type="range"
    aria-label="Iteration"
    aria-valuetext={iteration}
    min="0"
    max={last}
    bind:value={at}
    oninput={() => (playing = false)}
  />
  <span class="number">{iteration}</span>
  <button
    class="icon-button"
    aria-label="Save the animation"
    title="Save the animation as a GIF"
    disabled={gif.share !== null}
    onclick={save}
  >
    <Clapperboard size={16} />
  </button>
</div>

<style>
  .card {
    padding: 6px var(--space-2);
  }

  /* Of fixed widths, so that the slider stays still as it plays. */
  .primary {
    width: 84px;
  }

  span {
    min-width: 9em;
    text-align: right;
  }
</style>
