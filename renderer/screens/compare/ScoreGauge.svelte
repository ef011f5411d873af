<script lang="ts">
  import ChevronsLeft from '@lucide/svelte/icons/chevrons-left';
  import ChevronsRight from '@lucide/svelte/icons/chevrons-right';
  import type { RankedModel } from '@shared/present/comparison';

  /** `across` gives a score's place, in percent of the width. */
  const { model, across }: { model: RankedModel; across: (score: number) => number } = $props();
  const { score, interval, standing } = $derived(model);
</script>

<div class={standing}>
  {#if score !== null && across(score) > 100}<ChevronsRight class="right" size={14} />
  {:else if score !== null && across(score) < 0}<ChevronsLeft size={14} />
  {:else}
    {#if interval}<span
        class="range"
        style:left="{across(interval[0])}%"
        style:right="{100 - across(interval[1])}%"
      ></span>{/if}
    {#if score !== null}<span class="dot" style:left="{across(score)}%"></span>{/if}
  {/if}
</div>

<style>
  div {
    position: relative;
    height: 8px;
    color: var(--accent);
  }

  .worse {
    color: var(--chart-muted);
  }

  span {
    position: absolute;
    border-radius: 4px;
    background: currentColor;
  }

  div :global(svg) {
    position: absolute;
    top: -3px;
  }

  div :global(.right) {
    right: 0;
  }

  .range {
    top: 3px;
    height: 2px;
  }

  .dot {
    width: 8px;
    height: 8px;
    translate: -50%;
  }

  /* The intervals are written out beside it. */
  @media (width < 1100px) {
    div {
      display: none;
    }
  }
</style>
