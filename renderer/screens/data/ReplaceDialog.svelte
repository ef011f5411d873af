<script lang="ts">
  import { isOpen } from '@shared/binding/change';
  import { formatCount, plural, quote } from '@shared/core/format';
  import Callout from '../../components/Callout.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Select from '../../components/Select.svelte';
  import { busy } from '../../state/busy.svelte';
  import { replacing, type Proposal } from '../../state/replacing.svelte';
  import ChangeList from './ChangeList.svelte';
  import ReadingFields from './ReadingFields.svelte';

  const { proposal, old }: { proposal: Proposal; old: { name: string; rowsRead: number } } = $props();
  const { wanted, changes, table, startAfresh } = $derived(proposal);
  const id = $props.id();
  const name = $derived(quote(wanted.file.source.name));
  const open = $derived(changes.filter(isOpen).length);
  const questions = $derived(changes.filter(({ needsAnswer }) => needsAnswer));
  const others = $derived(changes.filter(({ needsAnswer }) => !needsAnswer));

  function leave(start: () => void): void {
    replacing.close();
    start();
  }
</script>

<Dialog
  title={startAfresh ? 'Keep your work for this file?' : 'Replace the table'}
  width={760}
  onclose={replacing.close}
>
  <p class="soft">
    {name}{table ? `, with ${plural(table.rows, 'row')},` : ''}
    {startAfresh ? 'can take' : 'takes'} the place of {quote(old.name)}, with {formatCount(old.rowsRead)}. The
    steps, the task, the models and the report’s options stay, and the models are fitted again. Undo brings
    back the old table and its results.
  </p>
  <div class="changes stack">
    {#if questions.length > 0}<ChangeList title="Needs your answer" changes={questions} />{:else}
      <Callout tone="good" message="Your work fits this file as it is." />
    {/if}
    {#if others.length > 0}<ChangeList title="Also worth knowing" changes={others} />{/if}
    <details open={!table}>
      <summary>How the file is read</summary>
      <div class="reading stack">
        <ReadingFields
          options={wanted.file.reading}
          reading={table?.reading ?? null}
          onchange={(change) => replacing.correctReading(change)}
        >
          {#if table?.reading.sheet !== undefined}
            <label class="label" for={id}>Sheet</label>
            <Select
              {id}
              options={(table.reading.sheets ?? []).map((sheet) => ({ value: sheet, label: sheet }))}
              value={table.reading.sheet}
              onchange={(sheet) => replacing.correctReading({ sheet })}
            />
          {/if}
        </ReadingFields>
      </div>
    </details>
  </div>
  <footer class="row">
    <span class="grow help" role="status">
      {#if busy.has('preview')}Checking…{:else if open > 0}{plural(
          open,
          'change still needs',
          'changes still need',
        )} an answer.{/if}
    </span>
    {#if startAfresh}<button class="button" onclick={() => leave(startAfresh)}>Start afresh</button>{:else}
      <button class="button" onclick={replacing.close}>Cancel</button>
    {/if}
    <button
      class="button primary"
      disabled={open > 0 || busy.has('preview')}
      onclick={() => replacing.apply()}
    >
      Replace the table
    </button>
  </footer>
</Dialog>

<style>
  p {
    overflow-wrap: anywhere;
  }

  .changes {
    min-height: 0;
    margin: -3px;
    padding: 3px;
    gap: var(--space-4);
    overflow-y: auto;
  }

  .reading {
    max-width: 340px;
    padding-top: var(--space-2);
  }
</style>
