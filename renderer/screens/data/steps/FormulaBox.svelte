<script lang="ts">
  import { tick } from 'svelte';
  import { completionsAt, type Completion } from '@shared/expression/complete';
  import type { ColumnSummary } from '@shared/present/table-summary';

  const MOST_OFFERED = 50;

  interface Props {
    id: string;
    columns: ColumnSummary[];
    isInvalid: boolean;
    formula: string;
  }

  let { id, columns, isInvalid, formula = $bindable() }: Props = $props();
  let box: HTMLInputElement;
  let offered = $state.raw<Completion[]>([]);
  let active = $state(0);

  function offer(): void {
    const found = completionsAt(box.value, box.selectionStart ?? 0, columns).slice(0, MOST_OFFERED);
    // A name that is complete is left alone, so that Enter applies the formula.
    const isTyped = ({ start, end, text }: Completion): boolean =>
      box.value.slice(start, end).toLowerCase() === text.toLowerCase();
    offered = found.some(isTyped) ? [] : found;
    active = 0;
  }

  async function accept({ start, end, text }: Completion): Promise<void> {
    formula = formula.slice(0, start) + text + formula.slice(end);
    offered = [];
    await tick();
    box.setSelectionRange(start + text.length, start + text.length);
  }

  function onkeydown(event: KeyboardEvent): void {
    const { key } = event;
    if (offered.length === 0 || event.isComposing) return;
    if (['ArrowLeft', 'ArrowRight', 'Home', 'End'].includes(key)) return void (offered = []);
    if (key === 'ArrowDown' || key === 'ArrowUp') {
      active = (active + (key === 'ArrowDown' ? 1 : offered.length - 1)) % offered.length;
      document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
    } else if (key === 'Enter' || (key === 'Tab' && !event.shiftKey)) void accept(offered[active]);
    else if (key === 'Escape') offered = [];
    else return;
    event.preventDefault();
  }
</script>

<div class="box">
  <input
    {id}
    type="text"
    role="combobox"
    autocomplete="off"
    spellcheck="false"
    aria-autocomplete="list"
    aria-controls="{id}-list"
    aria-expanded={offered.length > 0}
    aria-activedescendant={offered.length > 0 ? `${id}-${active}` : undefined}
    aria-invalid={isInvalid && offered.length === 0}
    bind:this={box}
    bind:value={formula}
    oninput={offer}
    onblur={() => (offered = [])}
    onpointerdown={() => (offered = [])}
    {onkeydown}
  />
  <div
    id="{id}-list"
    class="list card"
    role="listbox"
    tabindex="-1"
    aria-label="Names and functions"
    hidden={offered.length === 0}
    onmousedown={(event) => event.preventDefault()}
  >
    {#each offered as completion, at (at)}
      <button
        id="{id}-{at}"
        class="row"
        type="button"
        role="option"
        tabindex="-1"
        aria-selected={at === active}
        onclick={() => accept(completion)}
      >
        <span class="grow clip">{completion.label}</span><span class="help">{completion.help}</span>
      </button>
    {/each}
  </div>
</div>

<style>
  .box {
    position: relative;
  }

  input {
    width: 100%;
    font-family: ui-monospace, monospace;
  }

  .list {
    position: absolute;
    z-index: 1;
    inset: calc(100% + var(--space-1)) 0 auto;
    max-height: 200px;
    padding: var(--space-1);
    overflow-y: auto;
    box-shadow: var(--shadow);
  }

  button {
    width: 100%;
    padding: 3px var(--space-2);
    border-radius: var(--radius);
    text-align: left;
  }

  button:hover,
  [aria-selected='true'] {
    background: var(--accent-soft);
  }
</style>
