<script lang="ts" generics="Value extends string | number">
  import Select from './Select.svelte';

  interface Props {
    label: string;
    options: { value: Value; label: string }[];
    value: Value;
    onchange: (value: Value) => unknown;
  }

  const { label, options, value, onchange }: Props = $props();
  const id = $props.id();
</script>

<div class="row">
  <label class="label" for={id}>{label}</label>
  <Select {id} {options} {value} {onchange} />
</div>

<style>
  label {
    white-space: nowrap;
  }

  div :global(select) {
    max-width: 320px;
  }
</style>
