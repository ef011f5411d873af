<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Reading, ReadingOptions } from '@shared/core/work/reading';
  import type { NumberSetting } from '@shared/core/work/settings';
  import {
    DATE_ORDER_NAMES,
    DECIMAL_NAMES,
    ENCODING_NAMES,
    QUOTING_NAMES,
    SEPARATOR_NAMES,
  } from '@shared/present/reading';
  import NumberField from '../../components/NumberField.svelte';
  import Select from '../../components/Select.svelte';
  import { entry } from '../../components/entry.svelte';

  interface Props {
    options: ReadingOptions;
    /** How the file was read; null where it could not be. */
    reading: Reading | null;
    /** Answers with a promise where the change may be refused. */
    onchange: (change: ReadingOptions) => unknown;
    /** A label and its control, lined up above the others. */
    children?: Snippet;
  }

  const CHOICES = [
    ['separator', 'Separator', SEPARATOR_NAMES],
    ['quoting', 'Quoting', QUOTING_NAMES],
    ['decimal', 'Decimal mark', DECIMAL_NAMES],
    ['encoding', 'Encoding', ENCODING_NAMES],
    ['dateOrder', 'Dates', DATE_ORDER_NAMES],
  ] as const;
  const HEADER_ROW: NumberSetting = {
    type: 'number',
    label: 'Header row',
    help: 'The row of the column names; 0 if there are none.',
    default: null,
    min: 0,
    max: 1_000_000,
    whole: true,
  };
  const DATA_ROW: NumberSetting = {
    ...HEADER_ROW,
    label: 'First data row',
    help: 'The row on which the data starts. Text between the names and this row describes the columns.',
    min: 1,
  };

  const { options, reading, onchange, children }: Props = $props();
  const id = $props.id();
  const markers = entry(() => options.missingMarkers?.join('; ') ?? '');

  function enterMarkers(): void {
    const typed = markers.shown
      .split(';')
      .map((marker) => marker.trim())
      .filter(Boolean);
    void markers.settle(onchange({ missingMarkers: typed.length > 0 ? typed : undefined }));
  }
</script>

<div class="fields">
  {@render children?.()}
  {#each CHOICES as [key, label, names] (key)}
    {#if !reading || key === 'dateOrder' || reading[key] !== undefined}
      {const found = $derived(
        options[key] === undefined && Object.entries(names).find(([value]) => value === reading?.[key]),
      )}
      <label class="label" for="{id}-{key}">{label}</label>
      <Select
        id="{id}-{key}"
        options={[
          { value: '', label: found ? `${found[1]} (found)` : 'automatic' },
          ...Object.entries(names).map(([value, name]) => ({ value, label: name ?? value })),
        ]}
        value={options[key] ?? ''}
        onchange={(value) => onchange({ [key]: value || undefined })}
      />
      {#if key === 'encoding' && reading?.decodedWord}
        <p class="help decoded">
          This gives “<bdi>{reading.decodedWord}</bdi>”. If that looks wrong, choose another.
        </p>
      {/if}
    {/if}
  {/each}
</div>
{#if !reading || reading.headerRow !== undefined}
  <NumberField
    terse
    setting={HEADER_ROW}
    value={options.headerRow ?? reading?.headerRow ?? null}
    onchange={(row) => onchange({ headerRow: row ?? undefined })}
  />
  <NumberField
    terse
    setting={DATA_ROW}
    value={options.dataRow ?? reading?.dataRow ?? null}
    onchange={(row) => onchange({ dataRow: row ?? undefined })}
  />
{/if}
<div class="stack tight">
  <label class="label" for="{id}-missing">Missing markers</label>
  <input
    id="{id}-missing"
    type="text"
    placeholder="the usual ones"
    bind:value={markers.shown}
    onchange={enterMarkers}
  />
  <p class="help">Your own replace the usual ones. Put semicolons between them: NA; -999</p>
</div>

<style>
  .fields {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: var(--space-2);
  }

  .decoded {
    grid-column: 1 / -1;
    overflow-wrap: anywhere;
  }

  /* Beside their labels, the choices would be cut short. */
  @media (width < 1200px) {
    .fields {
      grid-template-columns: minmax(0, 1fr);
      gap: 2px;
    }
    .fields > :global(label:not(:first-child)) {
      margin-top: 6px;
    }
  }
</style>
