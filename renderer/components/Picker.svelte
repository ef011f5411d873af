<script lang="ts" generics="Value extends string | number">
  interface Props {
    label: string;
    options: { value: Value; label: string }[];
    value: Value;
    onchange: (value: Value) => void;
  }

  const { label, options, value, onchange }: Props = $props();
  const id = $props.id();
</script>

<div class="row">
  <label class="label" for={id}>{label}</label>
  <select {id} bind:value={() => value, onchange}>
    {#each options as option (option.value)}<option value={option.value}>{option.label}</option>{/each}
  </select>
</div>

<style>
  label {
    white-space: nowrap;
  }

  select {
    max-width: 260px;
  }
</style>
