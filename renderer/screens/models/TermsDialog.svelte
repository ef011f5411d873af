<script lang="ts">
  import { ownFeatures } from '@shared/core/work/term';
  import type { Model } from '@shared/core/work/work';
  import Dialog from '../../components/Dialog.svelte';
  import { addTerm, editModel } from '../../state/models';
  import { session } from '../../state/session.svelte';
  import FeatureList from './FeatureList.svelte';
  import TermList from './TermList.svelte';

  const { model, onclose }: { model: Model; onclose: () => void } = $props();

  const { takesTerms } = $derived(session.infoOf(model.kind));
  let list = $state<TermList>();
  const pending = $derived(list?.pendingTerm());
  const all = $derived(session.work.task.features);
  const features = $derived(ownFeatures(all, model));
  const candidates = $derived(
    (session.opened?.table.columns ?? [])
      .filter(({ name }) => all.includes(name))
      .map((column) => ({ ...column, leftOut: null })),
  );
</script>

<Dialog title="Features and terms of {model.name}" width={takesTerms ? 780 : 420} {onclose}>
  <p class="help">
    These apply to this model alone. To see whether a change helps, duplicate the model first: both are scored
    on the same rows and folds.
  </p>
  <div class={{ both: takesTerms }}>
    <FeatureList
      {candidates}
      {features}
      onchange={(kept) => editModel(model.id, { without: all.filter((name) => !kept.includes(name)) })}
    />
    {#if takesTerms}<TermList
        bind:this={list}
        {model}
        columns={candidates.filter(({ name }) => features.includes(name))}
      />{/if}
  </div>
  <form class="done row" method="dialog">
    {#if pending}
      <button class="button">Close without adding</button>
      <button class="button primary" onclick={() => addTerm(model, pending)}>Add the term and close</button>
    {:else}
      <button class="button primary">Done</button>
    {/if}
  </form>
</Dialog>

<style>
  .both {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    align-items: start;
    gap: var(--space-6);
  }

  .done {
    justify-content: end;
  }
</style>
