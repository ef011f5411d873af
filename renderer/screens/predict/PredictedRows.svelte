<script lang="ts">
  import { untrack } from 'svelte';
  import { formatCount, plural, quote } from '@shared/core/format';
  import type { ReadingOptions } from '@shared/core/work/reading';
  import type { Task } from '@shared/core/work/task';
  import { stemOf, type Model } from '@shared/core/work/work';
  import type { ListedRows } from '@shared/queries/schemas/engine';
  import Swatch from '../../charts/Swatch.svelte';
  import Callout from '../../components/Callout.svelte';
  import WarningList from '../../components/WarningList.svelte';
  import { lasting } from '../../state/lasting.svelte';
  import { ANSWERS } from '../../state/opening';
  import { place } from '../../state/place.svelte';
  import { reloadFile } from '../../state/predicting';
  import { query } from '../../state/query.svelte';
  import { session } from '../../state/session.svelte';
  import ReadingDialog from '../data/ReadingDialog.svelte';
  import CutoffNote from './CutoffNote.svelte';
  import FileTabs from './FileTabs.svelte';
  import MatchColumns from './MatchColumns.svelte';
  import RowList from './RowList.svelte';

  const { model, rows, task }: { model: Model; rows: ListedRows; task: Task } = $props();
  let choosing = $state(false);
  const file = $derived(typeof rows === 'object' ? rows : null);
  const name = $derived(file?.source.name ?? session.work.source.name);
  const answer = query(
    'listSummary',
    () => ({ model: model.id, rows }),
    untrack(() => file) ? () => `Predicting ${name}` : undefined,
  );
  const isFaded = lasting(() => !answer.fresh);

  function readAgain(change: ReadingOptions = {}): void {
    if (file) place.listed = { ...file, reading: { ...file.reading, ...change } };
  }
</script>

{#if answer.value?.ok}
  {const summary = $derived(answer.value.value)}
  {const { total, counts, warnings, basis, units } = $derived(summary)}
  <section
    class={['list stack', { outdated: isFaded.current }]}
    aria-label="Predictions"
    aria-busy={!answer.fresh}
  >
    <WarningList warnings={units} />
    {#if !file}<WarningList {warnings} />{/if}
    {#if rows === 'scored' && basis === 'training'}
      <Callout
        tone="caution"
        message="The model learned from these rows, so their chances flatter it. Choose a validation plan to list held-out ones."
      />
    {/if}
    <div class="row wrap">
      <h2>
        {plural(total, rows === 'scored' ? `${basis} row` : 'row')} of {name}{rows === 'blank'
          ? ` with no ${quote(task.target)}`
          : ''}
      </h2>
      <ul class="counts row wrap">
        <li class="soft">Predicted:</li>
        {#each counts as { name, count, undecided } (undecided || name)}
          <li class="row">
            <Swatch ink={undecided ? 'muted' : { class: name }} />{name}
            <span class="soft">({formatCount(count)})</span>
          </li>
        {/each}
      </ul>
      {#each file?.reading.names ?? [] as { column, name } (column)}
        <span class="help">{quote(column)} is read as {quote(name)}.</span>
      {/each}
      <CutoffNote model={model.id} />
      <span class="grow"></span>
      {#if file}
        <button
          class="link"
          title="Sepal predicts the file as it was when you chose it. This takes it as it is now."
          onclick={() => reloadFile(file)}
        >
          Reload the file
        </button>
      {/if}
    </div>
    {#snippet list()}
      <RowList
        model={model.id}
        {rows}
        {summary}
        stem={stemOf(name)}
        isCurrent={answer.valid}
        isInDoubt={units.length > 0}
      />
    {/snippet}
    {#if file}<FileTabs {model} {file}>
        <WarningList {warnings} />{@render list()}
      </FileTabs>{:else}{@render list()}{/if}
  </section>
{:else if answer.value && !isFaded.current}
  {const { code, message, remedy } = $derived(answer.value.problem)}
  {#if !file}
    <Callout tone="danger" {message} />
  {:else if code === 'cancelled'}
    <Callout tone="note" message="Predicting {quote(name)} was cancelled.">
      <button class="button" onclick={() => readAgain()}>Try again</button>
    </Callout>
  {:else}
    <Callout tone="danger" {message}>
      {#each ANSWERS[code] ?? [] as [label, reading] (label)}
        <button class="button" onclick={() => readAgain(reading)}>{label}</button>
      {:else}
        <button class="button" onclick={() => (choosing = true)}>Choose how to read it…</button>
      {/each}
    </Callout>
    {#if remedy?.match}
      <MatchColumns
        absent={remedy.match.absent}
        spare={remedy.match.spare.filter((column) => column !== task.target)}
        onmatch={(pair) => readAgain({ names: [...(file.reading.names ?? []), pair] })}
      />
    {/if}
    <p><button class="link" onclick={() => reloadFile(file)}>Reload the file</button></p>
    {#if choosing}
      <ReadingDialog file={{ ...file, message }} onread={readAgain} onclose={() => (choosing = false)} />
    {/if}
  {/if}
{/if}

<style>
  :global(.screen):has(> .list) {
    min-height: 100%;
  }

  .list {
    flex: 1;
  }

  .counts {
    gap: 0 var(--space-4);
    margin: 0 var(--space-3);
  }

  li {
    gap: var(--space-1);
  }
</style>
