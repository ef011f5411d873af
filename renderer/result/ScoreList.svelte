<script lang="ts">
  import type { Metrics } from '@shared/metrics/metrics';
  import { scoreLines } from '@shared/present/score-lines';

  const { metrics, positive }: { metrics: Metrics; positive: string | null } = $props();
</script>

<dl>
  {#each scoreLines(metrics, positive) as { label, value, detail, help } (label)}
    <div title={help}>
      <dt>{label}</dt>
      <dd class="value number">{value}</dd>
      <dd class="detail soft">{detail}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: auto auto minmax(0, 1fr);
    column-gap: 1em;
  }

  div {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    align-items: baseline;
    padding: 0.3em 0;
    border-bottom: 1px solid var(--line);
  }

  div:last-child {
    border: 0;
  }

  .value {
    font-weight: 600;
    text-align: right;
  }

  .detail {
    font-size: 0.92em;
    overflow-wrap: anywhere;
  }
</style>
