<script lang="ts">
  import { session } from '../state/session.svelte';
  import Field from './Field.svelte';
  import Select from './Select.svelte';
  import { nameOptions } from './name-options';

  const { features }: { features: string[] } = $props();
  const { baselines } = $derived(session.work.task);
  const categories = $derived(
    session.opened?.table.columns.filter(
      ({ name, kind }) => kind !== 'number' && kind !== 'date' && features.includes(name),
    ) ?? [],
  );

  function choose(feature: string, level: string): void {
    const others = baselines.filter((baseline) => baseline.feature !== feature);
    session.editTask({ baselines: level === '' ? others : [...others, { feature, level }] });
  }
</script>

{#each categories as { name, labels } (name)}
  <Field label="Baseline of {name}">
    {#snippet children(id)}
      <Select
        {id}
        title="The level that the others are compared with."
        options={[
          { value: '', label: 'The commonest level' },
          ...nameOptions(labels?.commonest.map((level) => level.name) ?? []),
        ]}
        value={baselines.find(({ feature }) => feature === name)?.level ?? ''}
        onchange={(level) => choose(name, level)}
      />
    {/snippet}
  </Field>
{/each}
