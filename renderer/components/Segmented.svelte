<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    options: readonly Value[];
    value: Value;
    onchange: (value: Value) => void;
    /** Drawn as a row of tabs. */
    tabs?: boolean;
  }

  const { label, options, value, onchange, tabs = false }: Props = $props();
  const name = $props.id();
</script>

<div class={{ tabs }} role="radiogroup" aria-label={label}>
  {#each options as option (option)}
    <label>
      <input type="radio" {name} checked={option === value} onchange={() => onchange(option)} />{option}
    </label>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    padding: 2px;
    border-radius: var(--radius);
    background: var(--sunken);
    font-size: var(--text-sm);
  }

  label {
    position: relative;
    padding: 2px var(--space-2);
    border-radius: 4px;
    color: var(--text-soft);
    font-weight: 500;
    white-space: nowrap;
  }

  input {
    position: absolute;
    inset: 0;
    border-radius: inherit;
    width: 100%;
    height: 100%;
    appearance: none;
    cursor: pointer;
  }

  label:has(:checked) {
    background: var(--surface);
    color: var(--text);
  }

  .tabs {
    flex: 0 1 auto;
    flex-wrap: wrap;
    gap: 0 var(--space-4);
    padding: 0;
    background: none;
    font-size: var(--text-md);
  }

  .tabs label {
    padding: var(--space-1) 0;
    border-bottom: 2px solid transparent;
    border-radius: 0;
  }

  .tabs label:has(:checked) {
    border-color: var(--accent);
    background: none;
  }
</style>
