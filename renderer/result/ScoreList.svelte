<script lang="ts">
  import type { Metrics } from '@shared/metrics/metrics';
  import { scoreLines } from '@shared/present/score-lines';

  const TECHNICAL = ['Balanced accuracy', 'Brier score', 'Kappa', 'MCC'];

  /** A `brief` list has fewer scores, and says what each means. */
  const {
    metrics,
    positive,
    brief = false,
  }: { metrics: Metrics; positive: string | null; brief?: boolean } = $props();
  const lines = $derived(
    scoreLines(metrics, positive).filter(({ label }) => !brief || !TECHNICAL.includes(label)),
  );
</script>

<dl>
  {#each lines as { label, value, detail, help } (label)}
    <div title={help}>
      <dt>{label}</dt>
      <dd class="value number">{value}</dd>
      <dd class="detail soft">{detail ?? (brief ? help : '')}</dd>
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
