<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { overlaySetting } from '@shared/core/work/settings';
  import type { Model } from '@shared/core/work/work';
  import { editModel } from '../state/models';
  import { session } from '../state/session.svelte';

  const MOST_OVERLAID = 6;
  /** `automatic` is the value that the fit took, where the setting was left to it. */
  const { model, automatic }: { model: Model; automatic?: number } = $props();
  const overlaid = $derived(overlaySetting(session.infoOf(model.kind).settings, model.settings));

  function add(...values: number[]): void {
    const tidy = values.map((value) => Number(value.toPrecision(10)));
    editModel(model.id, { overlay: [...new Set([...model.overlay, ...tidy])].slice(-MOST_OVERLAID) });
  }
</script>

{#if overlaid}
  {const [key, { label, max }] = $derived(overlaid)}
  {const own = $derived(Number(model.settings[key] ?? automatic))}
  <div class="picker row wrap" role="group" aria-label="Overlaid runs">
    {#each model.overlay as value (value)}
      <button
        class="chip row number"
        aria-label="Remove {value} from the chart"
        onclick={() => editModel(model.id, { overlay: model.overlay.filter((other) => other !== value) })}
      >
        {value}<X size={11} />
      </button>
    {/each}
    {#if !model.overlay.includes(own)}
      <button
        class="link row"
        title="Keep this curve on the chart while you try another {label.toLowerCase()}."
        onclick={() => add(own)}
      >
        <Plus size={12} />Keep this curve
      </button>
    {/if}
    {#if model.overlay.length === 0}
      <button
        class="link row"
        title="Draw a tenth and ten times this {label.toLowerCase()} too."
        onclick={() => add(own / 10, Math.min(max, own * 10))}
      >
        <Plus size={12} />Overlay others
      </button>
    {/if}
  </div>
{/if}

<style>
  .picker {
    gap: var(--space-1) var(--space-2);
  }

  button {
    gap: 2px;
  }

  .chip {
    padding: 0 var(--space-1) 0 6px;
    border-radius: 4px;
    background: var(--sunken);
    font-size: var(--text-xs);
  }
</style>
