<script lang="ts">
  import { parseAmount } from '@shared/core/amount';
  import { entry } from '../components/entry.svelte';

  interface Props {
    label: string;
    value: number;
    /** Gets null for what is no number. Answers whether the amount was taken. */
    onchange: (amount: number | null) => boolean;
  }

  const { label, value, onchange }: Props = $props();
  const written = (): string => value.toLocaleString('en-US', { maximumSignificantDigits: 15 });
  const text = entry(written);

  function enter(): void {
    if (!onchange(text.shown.trim() === '' ? 0 : parseAmount(text.shown))) text.shown = written();
  }
</script>

<input class="number" type="text" aria-label={label} bind:value={text.shown} onchange={enter} />

<style>
  input {
    flex: none;
    width: 84px;
    text-align: right;
  }
</style>
