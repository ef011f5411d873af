<script lang="ts">
  import { formatFixed, formatList } from '@shared/core/format';
  import { shortNames } from '@shared/core/short-names';
  import type { DriverView } from '@shared/present/explain/drivers';

  /** `brief` leaves out the figures, and the notes on sets. */
  const { drivers, brief = false }: { drivers: DriverView[]; brief?: boolean } = $props();
  const LONGEST_NAME = 48;
  const names = $derived(
    shortNames(
      drivers.map(({ features }) => features[0]),
      LONGEST_NAME,
    ),
  );
  const widest = $derived(Math.max(...drivers.map(({ interval }) => interval[1])));
  const across = (rise: number): string => `${(100 * Math.max(0, rise)) / widest}%`;
</script>

{#if drivers.length > 0}
  <table aria-label="Drivers">
    <thead>
      <tr>
        <th scope="col">Feature</th>
        <th scope="col" colspan={brief ? 1 : 2}>Importance</th>
        <th scope="col">What the model predicts</th>
      </tr>
    </thead>
    <tbody>
      {#each drivers as { features, rise, interval, isDriver, sentence, notes }, at (features[0])}
        <tr class={{ unsure: !isDriver }}>
          <th scope="row" title={features.join('\n')}>
            {names[at]}
            {#if !isDriver}<span class="help">(unsure)</span>{/if}
            {#if features.length > 1}<div class="help">with {formatList(features.slice(1), 2)}</div>{/if}
          </th>
          <td class="gauge" title="95% interval {interval.map((end) => formatFixed(end)).join(' to ')}">
            <div>
              <span class="bar" style:width={across(rise)}></span>
              <span
                class="range"
                style:left={across(interval[0])}
                style:width={across(interval[1] - Math.max(0, interval[0]))}
              ></span>
            </div>
          </td>
          {#if !brief}<td class="rise number soft">{formatFixed(rise)}</td>{/if}
          <td>
            {sentence}
            {#each notes.slice(brief && features.length > 1 ? 1 : 0) as note (note)}<div class="help">
                {note}
              </div>{/each}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
{/if}

<style>
  table {
    width: 100%;
  }

  tr {
    break-inside: avoid;
  }

  th,
  td {
    padding: 0.45em 1em 0.45em 0;
    border-bottom: 1px solid var(--line);
    text-align: left;
    vertical-align: baseline;
    overflow-wrap: anywhere;
  }

  thead th {
    border-color: var(--line-strong);
    color: var(--text-soft);
    font-size: 0.92em;
    font-weight: 500;
    white-space: nowrap;
  }

  tbody th {
    width: 20%;
    font-weight: 600;
  }

  .help {
    font-weight: 400;
  }

  .gauge {
    width: 16%;
  }

  .gauge div {
    position: relative;
    display: inline-block;
    width: 100%;
    height: 0.75em;
  }

  .gauge span {
    position: absolute;
  }

  .bar {
    height: 100%;
    border-radius: 2px;
    background: color-mix(in srgb, var(--accent) 55%, var(--surface));
  }

  .unsure {
    color: var(--text-soft);
  }

  .unsure .bar {
    background: var(--line-strong);
  }

  .range {
    top: calc(50% - 0.5px);
    height: 1px;
    background: var(--text);
  }

  .rise {
    width: 1%;
    padding-right: 2em;
    white-space: nowrap;
  }
</style>
