<script lang="ts">
  import { parseAmount } from '@shared/core/amount';
  import { entry } from '../components/entry.svelte';

  interface Props {
    label: string;
    value: number | undefined;
    placeholder: string;
    /** Gets undefined for an empty box, and NaN for what is no number. */
    onchange: (amount: number | undefined) => void;
  }

  const { label, value, placeholder, onchange }: Props = $props();
  const text = entry(() => value?.toLocaleString('en-US', { maximumSignificantDigits: 15 }) ?? '');
</script>

<input
  class="number"
  type="text"
  aria-label={label}
  {placeholder}
  bind:value={text.shown}
  onchange={() => onchange(text.shown.trim() === '' ? undefined : (parseAmount(text.shown) ?? NaN))}
/>

<style>
  input {
    flex: none;
    width: 84px;
    text-align: right;
  }
</style>
