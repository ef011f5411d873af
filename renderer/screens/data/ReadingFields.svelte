<script lang="ts">
  import type { NumberSetting } from '@shared/models/settings';
  import type { Reading, ReadingOptions } from '@shared/table/reading';
  import { DATE_ORDER_NAMES, DECIMAL_NAMES, ENCODING_NAMES, SEPARATOR_NAMES } from '@shared/views/reading';
  import NumberField from '../../components/NumberField.svelte';

  interface Props {
    options: ReadingOptions;
    /** How the file was read; null where it could not be. */
    reading: Reading | null;
    onchange: (change: ReadingOptions) => void;
  }

  const CHOICES = [
    ['separator', 'Separator', SEPARATOR_NAMES],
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

  const { options, reading, onchange }: Props = $props();
  const id = $props.id();
  const markers = $derived(options.missingMarkers?.join('; ') ?? '');

  function enterMarkers(text: string): void {
    const typed = text
      .split(';')
      .map((marker) => marker.trim())
      .filter(Boolean);
    onchange({ missingMarkers: typed.length > 0 ? typed : undefined });
  }
</script>

<div class="fields">
  {#each CHOICES as [key, label, names] (key)}
    {#if !reading || key === 'dateOrder' || reading[key] !== undefined}
      {const found = $derived(
        options[key] === undefined && Object.entries(names).find(([value]) => value === reading?.[key]),
      )}
      <label class="label" for="{id}-{key}">{label}</label>
      <select
        id="{id}-{key}"
        bind:value={() => options[key] ?? '', (value) => onchange({ [key]: value || undefined })}
      >
        <option value="">{found ? `${found[1]} (found)` : 'automatic'}</option>
        {#each Object.entries(names) as [value, name] (value)}<option {value}>{name}</option>{/each}
      </select>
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
{/if}
<div class="stack tight">
  <label class="label" for="{id}-missing">Missing markers</label>
  <input
    id="{id}-missing"
    type="text"
    placeholder="the usual ones, such as NA"
    value={markers}
    onchange={(event) => enterMarkers(event.currentTarget.value)}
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
</style>
