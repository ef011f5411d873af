<script lang="ts">
  import type { Warning } from '@shared/core/problem';
  import { canBeAccepted, describeLine } from '@shared/present/warnings';
  import { applyRemedy } from '../state/models';
  import { ANSWERS } from '../state/opening';
  import { correctReading } from '../state/recipe';
  import { session } from '../state/session.svelte';
  import Callout from './Callout.svelte';

  /** One warning about the table, or several of a kind. */
  const { alike }: { alike: Warning[] } = $props();
  let showsEach = $state(false);

  function accept(line: Warning[]): void {
    session.edit({ accepted: [...(session.work.accepted ?? []), ...line.map(({ message }) => message)] });
  }
</script>

{#each showsEach ? alike.map((one) => [one]) : [alike] as line, index (index)}
  {const { code, remedy } = $derived(line[0])}
  <Callout tone="caution" message={describeLine(line)}>
    <div class="answers row wrap">
      {#each ANSWERS[code] ?? [] as [label, answer] (label)}
        <button class="button" onclick={() => correctReading(answer)}>{label}</button>
      {/each}
      {#if line.length > 1}
        <button class="button" onclick={() => (showsEach = true)}>Show each</button>
      {:else if remedy}
        <button class="button" onclick={() => applyRemedy(remedy)}>{remedy.label}</button>
      {/if}
      {#if canBeAccepted(line[0])}
        <button
          class="button"
          title="Take this off every screen and out of the report"
          onclick={() => accept(line)}
        >
          That is fine
        </button>
      {/if}
    </div>
  </Callout>
{/each}

<style>
  /* Side by side, they would squeeze the sentence. */
  @media (width < 1200px) {
    .answers {
      display: grid;
      gap: var(--space-1);
    }
  }
</style>
