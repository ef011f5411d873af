<script lang="ts">
  import type { DrawnNode, TreeView } from '@shared/present/tree-view';
  import Swatch from '../charts/Swatch.svelte';
  import { classOrder, tokenOf } from '../charts/theme';

  const { root, columns }: TreeView['drawing'] = $props();
  const classes = classOrder();
</script>

{#snippet branch({ condition, outcome, size, shares, isLeaf, children }: DrawnNode)}
  <li>
    <div class={['node', { leaf: isLeaf, closed: !isLeaf && children.length === 0 }]}>
      <div class="condition">{condition}</div>
      <div class="bar">
        {#each shares as { class: name, share } (name)}
          <span style:flex={share} style:background="var({tokenOf({ class: name }, classes())})"></span>
        {/each}
      </div>
      <div class="facts"><span>{outcome}</span> <span class="soft">{size}</span></div>
    </div>
    {#if children.length > 0}
      <ul>
        {#each children as child, side (side)}{@render branch(child)}{/each}
      </ul>
    {/if}
  </li>
{/snippet}

<ul class="tree" aria-label="Decision tree" style:--columns={columns}>{@render branch(root)}</ul>
<div class="key row wrap soft">
  {#each root.shares as { class: name } (name)}
    <span class="row"><Swatch ink={{ class: name }} shape="circle" />{name}</span>
  {/each}
</div>

<style>
  .tree {
    --arm: 0.7em;
    --edge: 1px solid var(--chart-muted);
    container-type: inline-size;
    font-size: 0.9em;
  }

  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }

  li {
    position: relative;
    display: flex;
    align-items: center;
  }

  /* A stem leaves the parent, and an elbow joins it to the middle of each child. */
  li > ul {
    padding-left: var(--arm);
    background: linear-gradient(var(--chart-muted) 0 0) left center / var(--arm) 1px no-repeat;
  }

  li li {
    padding-left: var(--arm);
  }

  li li::before {
    position: absolute;
    left: 0;
    width: var(--arm);
    height: 50%;
    border-left: var(--edge);
    content: '';
  }

  li li:first-child::before {
    bottom: 0;
    border-top: var(--edge);
    border-top-left-radius: 5px;
  }

  li li:last-child::before {
    top: 0;
    border-bottom: var(--edge);
    border-bottom-left-radius: 5px;
  }

  .node {
    flex: none;
    width: min(22em, (100cqw - 2 * var(--arm) * (var(--columns) - 1)) / var(--columns));
    margin: 2px 0;
    padding: 0.25em 0.55em;
    border: 1px solid var(--line-strong);
    border-radius: 5px;
    line-height: 1.3;
    overflow-wrap: anywhere;
  }

  /* On screen the tree can scroll, which is better than broken names. */
  .node:global(:not(.paper *)) {
    min-width: 10.5em;
  }

  .leaf {
    background: var(--sunken);
  }

  .closed {
    border-style: dashed;
  }

  .condition {
    font-weight: 600;
  }

  .bar {
    display: flex;
    height: 4px;
    margin: 2px 0;
    overflow: hidden;
    border-radius: 2px;
  }

  .facts {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    column-gap: 0.6em;
  }

  .key {
    gap: 0 1em;
    font-size: 0.9em;
  }

  .key .row {
    gap: 0.35em;
  }
</style>
