<script lang="ts" generics="Value extends string | number">
  import type { HTMLSelectAttributes } from 'svelte/elements';
  import { entry } from './entry.svelte';
  import { fitChoice } from './fit-choice';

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

<select {...attributes} bind:value={() => choice.shown, choose} {@attach fitChoice(choice.shown)}>
  {#each options as { value, label } (value)}<option {value}>{label}</option>{/each}
</select>
