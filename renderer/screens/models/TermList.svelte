<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { range } from 'd3-array';
  import { capitalise } from '@shared/core/format';
  import {
    DEFAULT_BANDS,
    DEFAULT_DF,
    describeTerm,
    featuresOfTerm,
    MOST_PIECES,
    type ModelTerm,
  } from '@shared/core/work/term';
  import type { Model } from '@shared/core/work/work';
  import type { ColumnSummary } from '@shared/present/table-summary';
  import Segmented from '../../components/Segmented.svelte';
  import Select from '../../components/Select.svelte';
  import { nameOptions } from '../../components/name-options';
  import { addTerm, editModel } from '../../state/models';

  const KINDS = {
    Interaction: 'Lets the effect of one feature depend on another.',
    Curve: 'Lets the trend in a number bend, as a natural spline. More degrees of freedom allow more bends.',
    Bands: 'Gives a number steps, cut where the classes of the training rows differ most.',
  };
  type Kind = keyof typeof KINDS;

  /** `columns` are the features that the model uses. */
  const { model, columns }: { model: Model; columns: ColumnSummary[] } = $props();
  let kind = $state<Kind>('Interaction');
  const wanted = $state({ first: '', second: '' });
  let isPicked = $state(false);

  const terms = $derived(model.terms ?? []);
  const names = $derived(columns.map(({ name }) => name));
  const firsts = $derived(
    kind === 'Interaction' ? names : columns.filter(({ numbers }) => numbers).map(({ name }) => name),
  );
  const first = $derived(firsts.find((name) => name === wanted.first) ?? firsts.at(0));
  const seconds = $derived(names.filter((name) => name !== first));
  const second = $derived(seconds.find((name) => name === wanted.second) ?? seconds.at(0));
  const term = $derived.by((): ModelTerm | null => {
    if (first === undefined) return null;
    if (kind === 'Curve') return { kind: 'spline', feature: first, df: DEFAULT_DF };
    if (kind === 'Bands') return { kind: 'bands', feature: first, count: DEFAULT_BANDS };
    return second === undefined ? null : { kind: 'interaction', features: [first, second] };
  });

  /** The term that was picked in the lists and not added yet. */
  export function pendingTerm(): ModelTerm | null {
    return isPicked ? term : null;
  }

  function pick(place: keyof typeof wanted, name: string): void {
    wanted[place] = name;
    isPicked = true;
  }

  function add(added: ModelTerm): void {
    addTerm(model, added);
    isPicked = false;
  }

  const sizes = (unit: string): { value: number; label: string }[] =>
    range(2, MOST_PIECES + 1).map((value) => ({ value, label: `${value} ${unit}` }));
</script>

<div class="stack tight" role="group" aria-label="Terms">
  <span class="label">Terms</span>
  <ul class="stack tight">
    {#each terms as own, index (index)}
      {const name = $derived(describeTerm(own))}
      <li class="row">
        <span class="name grow">
          {capitalise(name)}
          {#if !featuresOfTerm(own).every((feature) => names.includes(feature))}<span class="help">
              is not used while a feature of it is unticked
            </span>{/if}
        </span>
        {#if own.kind === 'spline'}
          <Select
            aria-label="Degrees of freedom of {name}"
            options={sizes('degrees of freedom')}
            value={own.df}
            onchange={(df) => addTerm(model, { ...own, df })}
          />
        {:else if own.kind === 'bands'}
          <Select
            aria-label="Number of {name}"
            options={sizes('bands')}
            value={own.count}
            onchange={(count) => addTerm(model, { ...own, count })}
          />
        {/if}
        <button
          class="icon-button"
          aria-label="Remove {name}"
          title="Remove this term"
          onclick={() => editModel(model.id, { terms: terms.toSpliced(index, 1) })}
        >
          <X size={14} />
        </button>
      </li>
    {:else}
      <li class="none help">So far, each feature adds a straight line of its own.</li>
    {/each}
  </ul>
  <div class="adding stack tight">
    <div class="row">
      <Segmented
        label="Kind of term"
        options={Object.keys(KINDS) as Kind[]}
        value={kind}
        onchange={(next) => (kind = next)}
      />
    </div>
    {#if term && first !== undefined}
      <div class="row">
        <Select
          aria-label="Feature"
          options={nameOptions(firsts)}
          value={first}
          onchange={(name) => pick('first', name)}
        />
        {#if term.kind === 'interaction'}
          ×
          <Select
            aria-label="Second feature"
            options={nameOptions(seconds)}
            value={term.features[1]}
            onchange={(name) => pick('second', name)}
          />
        {/if}
        <button class="button" onclick={() => add(term)}>Add</button>
      </div>
      <p class="help">{KINDS[kind]}</p>
    {:else}
      <p class="help">
        This needs {kind === 'Interaction' ? 'two features' : 'a feature that holds numbers'}.
      </p>
    {/if}
  </div>
</div>

<style>
  li:not(.none) {
    --control: 24px;
    padding: 3px 2px 3px var(--space-2);
    border-radius: var(--radius);
    background: var(--sunken);
    font-size: var(--text-sm);
  }

  .name {
    overflow-wrap: anywhere;
  }

  .adding {
    gap: var(--space-2);
    margin-top: var(--space-2);
    padding-top: var(--space-3);
    border-top: 1px solid var(--line);
  }

  .adding :global(select) {
    flex: 1 1 0;
  }
</style>
