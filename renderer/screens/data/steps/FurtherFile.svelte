<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { plural } from '@shared/core/format';
  import type { ReadingOptions } from '@shared/core/work/reading';
  import type { TableFile } from '@shared/core/work/source';
  import type { PreparingStep } from '@shared/core/work/step';
  import Callout from '../../../components/Callout.svelte';
  import Select from '../../../components/Select.svelte';
  import { nameOptions } from '../../../components/name-options';
  import { query } from '../../../state/query.svelte';
  import ReadingFields from '../ReadingFields.svelte';

  interface Props {
    /** That of the step which is being edited. */
    first: TableFile | undefined;
    place: number;
    /** The step on this file, whose columns have these names, or what is still lacking. */
    stepFor: (file: TableFile, names: string[]) => PreparingStep | string;
    children?: Snippet<[names: string[]]>;
  }

  const { first, place, stepFor, children }: Props = $props();
  const id = $props.id();
  let file = $state.raw(untrack(() => first));
  const answer = query('furtherFile', () => (file ? { file } : null));
  const found = $derived(answer.value?.ok ? answer.value.value : null);
  const wanted = $derived.by(() => {
    if (!file) return 'Choose a file.';
    if (!answer.valid) return 'The file is still being read.';
    return found ? stepFor(file, found.names) : 'The file could not be read.';
  });
  const preview = query('fileStepPreview', () =>
    typeof wanted === 'string' ? null : { step: place, wanted },
  );

  const repeated = query('repeatedRows', () =>
    typeof wanted !== 'string' && wanted.do === 'append' && preview.valid
      ? { step: place, file: wanted.file }
      : null,
  );

  async function choose(): Promise<void> {
    const source = await window.sepal.call('chooseSource', 'table');
    if (source) file = { source, reading: {} };
  }

  function reread(change: ReadingOptions): void {
    if (file) file = { ...file, reading: { ...file.reading, ...change } };
  }

  /** Enter takes up what was typed about the reading, and does not apply the step before its preview is seen. */
  function enterField(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    event.target.blur();
    event.target.focus();
  }

  export const read = (): PreparingStep | string => wanted;
</script>

<div class="row">
  <button type="button" class="button" onclick={choose}>{file ? 'Choose another…' : 'Choose a file…'}</button>
  {#if file}<strong class="clip">{file.source.name}</strong>{/if}
  {#if found}<span class="soft size">
      {plural(found.rows, 'row')}, {plural(found.names.length, 'column')}
    </span>{/if}
</div>
{#if file && answer.value}
  {#if !answer.value.ok}<Callout tone="danger" message={answer.value.problem.message} />{/if}
  {#if found?.reading.sheet !== undefined}
    <div class="row">
      <label class="label" for={id}>Sheet</label>
      <Select
        {id}
        options={nameOptions(found.reading.sheets ?? [])}
        value={found.reading.sheet}
        onchange={(sheet) => file && (file = { ...file, reading: { sheet } })}
      />
    </div>
  {/if}
  <details open={!found}>
    <summary>How the file is read</summary>
    <div class="reading stack" role="presentation" onkeydown={enterField}>
      <ReadingFields options={file.reading} reading={found?.reading ?? null} onchange={reread} />
    </div>
  </details>
  {#if found}
    {#each found.warnings.filter(({ note }) => !note) as { message }, index (index)}<Callout
        tone="caution"
        {message}
      />{/each}
    {#if repeated.valid && repeated.value}<Callout tone="caution" message={repeated.value} />{/if}
    {@render children?.(found.names)}
    <section class="preview" aria-label="Preview" aria-live="polite">
      {#if typeof wanted === 'string'}
        <p class="soft">{wanted}</p>
      {:else if !preview.valid || !preview.value}
        <p class="soft">Comparing the files…</p>
      {:else if preview.value.ok}
        <p>{preview.value.value}</p>
      {:else}
        <p class="refused">{preview.value.problem.message}</p>
      {/if}
    </section>
  {/if}
{/if}

<style>
  .size {
    white-space: nowrap;
  }
  summary {
    color: var(--text-soft);
    cursor: pointer;
  }
  .reading {
    margin-top: var(--space-2);
  }
  .preview {
    min-height: 76px;
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--sunken);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
  .refused {
    color: var(--danger);
  }
</style>
