<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import type { Confusion } from '@shared/metrics/decision';
  import { commonestConfusions } from '@shared/present/confusions';
  import DrawingCanvas from '../charts/DrawingCanvas.svelte';
  import { confusionDrawing } from '../charts/heat-map';
  import GridTable from '../components/GridTable.svelte';
  import ConfusionMatrix from './ConfusionMatrix.svelte';
  import { isPictured } from './confusion-size';

  const MOST_LISTED = 10;

  const props: ComponentProps<typeof ConfusionMatrix> = $props();
  const { onpick } = $derived(props);
  // By way of text, so that a status with the same counts draws nothing again.
  const written = $derived(JSON.stringify([props.classes, props.confusion]));
  const [classes, confusion] = $derived(JSON.parse(written) as [string[], Confusion]);
  let room = $state<number>();
  const grid = $derived(commonestConfusions(classes, confusion, MOST_LISTED));

  function pick(row: number): void {
    const [truth, predicted] = grid.rows[row]
      .slice(0, 2)
      .map((name) => [...classes, 'Undecided'].indexOf(name));
    onpick?.({ truth, predicted });
  }
</script>

{#if isPictured(classes)}
  <div class="both">
    <div class="picture">
      <DrawingCanvas
        drawing={confusionDrawing(classes, confusion, '')}
        label="Confusion matrix of {classes.length} classes"
      />
    </div>
    <div class="list stack tight">
      <span class="label">The commonest confusions</span>
      {#if grid.rows.length > 0}
        <GridTable {grid} label="The commonest confusions" onpick={onpick && pick} />
      {:else}
        <p class="soft">Every row is right.</p>
      {/if}
    </div>
  </div>
{:else}
  <div bind:clientWidth={room}><ConfusionMatrix {...props} {room} /></div>
{/if}

<style>
  .both {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: var(--space-3) var(--space-5);
  }

  .picture {
    position: relative;
    flex: 1 1 280px;
    max-width: min(560px, 100vh - 100px);
    aspect-ratio: 1;
  }

  .list {
    flex: 1 1 280px;
    padding-top: var(--space-2);
  }
</style>
