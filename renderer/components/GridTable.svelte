<script lang="ts">
  import type { Grid } from '@shared/views/grid';

  const { grid, label }: { grid: Grid; label: string } = $props();
</script>

<table aria-label={label}>
  <thead>
    <tr>
      {#each grid.head as head, column (column)}
        <th class={{ number: column >= grid.nameColumns }} scope="col">{head}</th>
      {/each}
    </tr>
  </thead>
  <tbody>
    {#each grid.rows as cells, row (row)}
      <tr>
        {#each cells as cell, column (column)}
          {#if column < grid.nameColumns}
            <th scope="row">{cell}</th>
          {:else}
            <td class="number">{cell}</td>
          {/if}
        {/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
  }

  tr {
    break-inside: avoid;
  }

  th,
  td {
    padding: 0.3em 0.6em;
    border-bottom: 1px solid var(--line);
    font-weight: 400;
    text-align: left;
    vertical-align: baseline;
  }

  tr > :first-child {
    padding-left: 0;
  }

  tr > :last-child {
    padding-right: 0;
  }

  tbody th {
    min-width: 6em;
    overflow-wrap: anywhere;
  }

  thead th {
    border-bottom-color: var(--line-strong);
    color: var(--text-soft);
    font-size: 0.92em;
    font-weight: 500;
  }

  .number {
    text-align: right;
  }

  td {
    white-space: nowrap;
  }
</style>
