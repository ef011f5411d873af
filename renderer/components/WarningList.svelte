<script lang="ts">
  import type { Warning } from '@shared/core/problem';
  import type { Model } from '@shared/core/work/work';
  import { applyRemedy } from '../state/models';
  import Callout from './Callout.svelte';

  interface Props {
    warnings: Warning[];
    /** The model whose settings a remedy may change. */
    model?: Model;
    failed?: boolean;
  }

  const { warnings, model, failed = false }: Props = $props();
</script>

{#each warnings as { message, note, remedy }, index (index)}
  <Callout tone={note ? 'note' : failed ? 'danger' : 'caution'} {message}>
    {#if remedy}<button class="button" onclick={() => applyRemedy(remedy, model)}>{remedy.label}</button>{/if}
  </Callout>
{/each}
