<script lang="ts" generics="Value extends string | number">
  import type { HTMLSelectAttributes } from 'svelte/elements';
  import { entry } from './entry.svelte';

  interface Props extends Pick<HTMLSelectAttributes, 'id' | 'title' | 'disabled' | 'aria-label'> {
    options: { value: Value; label: string }[];
    value: Value;
    /** Answers with a promise where the choice may be refused. */
    onchange: (value: Value) => unknown;
  }

  const { options, value, onchange, ...attributes }: Props = $props();
  const choice = entry(() => value);

  function choose(next: Value): void {
    choice.shown = next;
    void choice.settle(onchange(next));
  }
</script>

<select {...attributes} bind:value={() => choice.shown, choose}>
  {#each options as option (option.value)}<option value={option.value}>{option.label}</option>{/each}
</select>
