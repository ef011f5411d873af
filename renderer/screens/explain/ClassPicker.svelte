<script lang="ts" module>
  import { place } from '../../state/place.svelte';

  /** Undefined where the choice is left to Sepal. */
  export function explainedClass(classes: string[]): string | undefined {
    return classes.length > 2 ? classes.find((name) => name === place.explainedClass) : undefined;
  }
</script>

<script lang="ts">
  import Picker from '../../components/Picker.svelte';
  import { nameOptions } from '../../components/name-options';

  const { classes }: { classes: string[] } = $props();
</script>

{#if classes.length > 2}
  <Picker
    label="Chance of"
    options={[{ value: '', label: 'The class that moves most' }, ...nameOptions(classes)]}
    value={explainedClass(classes) ?? ''}
    onchange={(name) => (place.explainedClass = name || null)}
  />
{/if}
