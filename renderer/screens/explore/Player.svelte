<script lang="ts">
  import Clapperboard from '@lucide/svelte/icons/clapperboard';
  import Pause from '@lucide/svelte/icons/pause';
  import Play from '@lucide/svelte/icons/play';
  import { onDestroy, untrack } from 'svelte';
  import { formatCount } from '@shared/core/format';
  import type { SurfaceAnimation } from '@shared/explain/surfaces/types';
  import type { PairScene } from '../../charts/pairs';
  import { paperTheme } from '../../charts/scheme';
  import { classOrder } from '../../charts/theme';
  import { notices } from '../../state/notices.svelte';
  import { encodeAnimation, FRAMES_A_SECOND } from './animation';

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
  let encoded = $state<number | null>(null);
  let encoding: AbortController | undefined;
  onDestroy(() => encoding?.abort());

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

  async function save(): Promise<void> {
    const title = `${model} learning`;
    encoded = 0;
    encoding = new AbortController();
    try {
      const bytes = await encodeAnimation(
        scene,
        animation,
        model,
        paperTheme(classes()),
        (share) => (encoded = share),
        encoding.signal,
      );
      if (bytes) notices.saved(await window.sepal.call('savePicture', title, 'gif', bytes));
    } finally {
      encoded = null;
    }
  }
</script>

<div class="card stack tight">
  <div class="row">
    <button class="button primary" onclick={() => (playing = !playing)}>
      {#if playing}<Pause size={14} />Pause{:else}<Play size={14} />Play{/if}
    </button>
    <span class="grow number">{iteration}</span>
    <button
      class="icon-button"
      aria-label="Save the animation"
      title="Save the animation as a GIF"
      disabled={encoded !== null}
      onclick={save}
    >
      <Clapperboard size={16} />
    </button>
  </div>
  <input
    type="range"
    aria-label="Iteration"
    aria-valuetext={iteration}
    min="0"
    max={last}
    bind:value={at}
    oninput={() => (playing = false)}
  />
  {#if encoded !== null}
    <div class="row">
      <span class="help">Saving</span>
      <progress class="grow" aria-label="Saving the animation" value={encoded}></progress>
      <button class="button" onclick={() => encoding?.abort()}>Cancel</button>
    </div>
  {/if}
</div>
