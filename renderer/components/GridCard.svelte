<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Grid } from '@shared/present/grid';
  import type { ManualTopic } from '@shared/queries/protocol';
  import GridCopy from './GridCopy.svelte';
  import GridTable from './GridTable.svelte';
  import HelpLink from './HelpLink.svelte';
  import Scroller from './Scroller.svelte';

  interface Props {
    title: string;
    grid: Grid;
    caption?: string;
    /** Where the manual explains it. */
    topic?: ManualTopic;
    children?: Snippet;
  }

  const { title, grid, caption, topic, children }: Props = $props();
</script>

<div class="card stack tight">
  <div class="row">
    <h3 class="grow">{title}</h3>
    {#if topic}<HelpLink {topic} />{/if}
    <GridCopy {grid} />
  </div>
  <Scroller label={title}><GridTable {grid} label={title} copies={false} /></Scroller>
  {#if caption}<p class="help">{caption}</p>{/if}
  {@render children?.()}
</div>
