<script lang="ts" generics="Value extends string | number">
  import type { HTMLSelectAttributes } from 'svelte/elements';
  import type { Value } from '@shared/expression/expression';
  import { entry } from './entry.svelte';

  interface Props extends Pick<HTMLSelectAttributes, 'id' | 'title' | 'disabled' | 'aria-label'> {
    options: { value: Value; label: string; title?: string }[];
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

<select
  title={options.find((option) => option.value === choice.shown)?.title}
  {...attributes}
  bind:value={() => choice.shown, choose}
>
  {#each options as option (option.value)}<option value={option.value} title={option.title}>
      {option.label}
    </option>{/each}
</select>
