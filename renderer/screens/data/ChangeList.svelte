<script lang="ts">
  import { isOpen, type Change } from '@shared/binding/change';
  import Select from '../../components/Select.svelte';
  import { replacing } from '../../state/replacing.svelte';

  const NONE = -1;

  const { title, changes }: { title: string; changes: Change[] } = $props();

  function optionsOf({ choices, otherwise = 'Choose…' }: Change): { value: number; label: string }[] {
    return [
      { value: NONE, label: otherwise },
      ...choices.map(({ label, isLikely }, value) => ({
        value,
        label: isLikely ? `${label} (likely)` : label,
      })),
    ];
  }
</script>

<ul class="stack tight" aria-label={title}>
  {#each changes as change, index (index)}
    <li class={['row', { open: isOpen(change) }]}>
      <span class="grow">{change.message}</span>
      {#if change.choices.length > 0}
        <Select
          aria-label={change.message}
          options={optionsOf(change)}
          value={change.chosen ?? NONE}
          onchange={(at) => replacing.answer(change, at === NONE ? undefined : change.choices[at])}
        />
      {/if}
    </li>
  {/each}
</ul>

<style>
  li {
    gap: var(--space-3);
    min-height: calc(var(--control) + 2 * var(--space-1));
    padding: var(--space-1) var(--space-1) var(--space-1) var(--space-3);
    border-radius: var(--radius);
    background: var(--sunken);
    overflow-wrap: anywhere;
  }

  .open {
    background: var(--caution-soft);
  }

  li :global(select) {
    flex: 0 0 250px;
  }
</style>
