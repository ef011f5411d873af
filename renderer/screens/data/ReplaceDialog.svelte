<script lang="ts">
  import { isMinor, isOpen } from '@shared/binding/change';
  import { formatCount, plural, quote } from '@shared/core/format';
  import Callout from '../../components/Callout.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Select from '../../components/Select.svelte';
  import { nameOptions } from '../../components/name-options';
  import { busy } from '../../state/busy.svelte';
  import { replacing, type Proposal } from '../../state/replacing.svelte';
  import ChangeList from './ChangeList.svelte';
  import ReadingFields from './ReadingFields.svelte';

  const MOST_UNFOLDED = 3;

  const { proposal }: { proposal: Proposal } = $props();
  const { wanted, changes, old, table, startAfresh } = $derived(proposal);
  const id = $props.id();
  const name = $derived(quote(wanted.file.source.name));
  const open = $derived(changes.filter(isOpen).length);
  const questions = $derived(changes.filter(({ needsAnswer }) => needsAnswer));
  const consequences = $derived(changes.filter((change) => !change.needsAnswer && !isMinor(change)));
  const minor = $derived(changes.filter(isMinor));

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
    {startAfresh ? 'can take' : 'takes'} the place of {quote(old.name)}, with {formatCount(old.rows)}. The
    steps, the task, the models and the report’s options stay, and the models are fitted again. Undo brings
    back the old table and its results.
  </p>
  <div class="changes stack">
    {#if questions.length > 0}
      <h3 class="label">Needs your answer</h3>
      <ChangeList title="Needs your answer" changes={questions} />
    {/if}
    {#if consequences.length > 0}
      <h3 class="label">Before you go on</h3>
      <ChangeList title="Before you go on" changes={consequences} />
    {:else if questions.length === 0}
      <Callout tone="good" message="Your work fits this file as it is." />
    {/if}
    {#if minor.length > 0}
      <details open={minor.length <= MOST_UNFOLDED}>
        <summary>{plural(minor.length, 'small difference')}</summary>
        <ChangeList title="Small differences" changes={minor} />
      </details>
    {/if}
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
              options={nameOptions(table.reading.sheets ?? [])}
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
    gap: var(--space-2);
    overflow-y: auto;
  }

  summary {
    padding-block: var(--space-1);
  }

  .reading {
    max-width: 340px;
  }
</style>
