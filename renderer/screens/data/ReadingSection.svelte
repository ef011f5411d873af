<script lang="ts">
  import Replace from '@lucide/svelte/icons/replace';
  import { describeReading } from '@shared/present/reading';
  import { unanswered } from '@shared/present/warnings';
  import NoteList from '../../components/NoteList.svelte';
  import Select from '../../components/Select.svelte';
  import { nameOptions } from '../../components/name-options';
  import { openSource } from '../../state/opening';
  import { correctReading } from '../../state/recipe';
  import { replacing } from '../../state/replacing.svelte';
  import type { Opened } from '../../state/session.svelte';
  import ReadingFields from './ReadingFields.svelte';

  const { table, work }: Opened = $props();
  const id = $props.id();
  const { format, separator, sheet, sheets = [], decodedWord } = $derived(table.reading);
  const summary = $derived(describeReading({ format, separator }));
  const isInDoubt = $derived(
    decodedWord !== undefined || unanswered(table.warnings, work).some(({ note }) => !note),
  );
  let open = $state(false);

  // It stays open once the doubt is settled, since the user is then working in it.
  $effect(() => {
    if (isInDoubt) open = true;
  });
</script>

<section class="stack">
  <h2>The file</h2>
  {#if sheet !== undefined && sheets.length > 1}
    <div class="row">
      <label class="label" for={id}>Sheet</label>
      <Select
        {id}
        options={nameOptions(sheets)}
        value={sheet}
        onchange={(sheet) => openSource(work.source, { sheet })}
      />
    </div>
  {/if}
  <details bind:open>
    <summary>How it was read<span class="help">{summary}</span></summary>
    <div class="stack">
      <ReadingFields options={work.reading} reading={table.reading} onchange={correctReading} />
    </div>
  </details>
  <NoteList warnings={table.warnings} />
  <button
    class="button"
    title="Put a newer file under the same steps, task and models"
    onclick={replacing.choose}
  >
    <Replace size={15} />Replace the table…
  </button>
</section>

<style>
  summary span {
    display: block;
    font-weight: 400;
  }

  details > div {
    margin-top: var(--space-2);
  }
</style>
