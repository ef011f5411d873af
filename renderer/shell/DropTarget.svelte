<script lang="ts">
  import { notices } from '../state/notices.svelte';
  import { openDropped, openPasted } from '../state/opening';
  import { place } from '../state/place.svelte';

  let hovering = $state(false);

  function hover(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    hovering = true;
  }

  /** Only on the Data screen, so that a stray paste elsewhere cannot replace the table. */
  function paste({ target, clipboardData }: ClipboardEvent): void {
    const intoBox = target instanceof Element && target.matches('input, textarea');
    if (place.screen === 'data' && !intoBox) void openPasted(clipboardData?.getData('text/plain') ?? '');
  }

  function drop(event: DragEvent): void {
    const files = [...(event.dataTransfer?.files ?? [])];
    hovering = false;
    if (files.length === 0) return;
    event.preventDefault();
    if (files.length > 1) notices.fail('Sepal opens one table at a time. Drop one file.');
    else void openDropped(files[0]);
  }
</script>

<svelte:window
  ondragover={hover}
  ondrop={drop}
  onpaste={paste}
  ondragleave={(event) => (hovering &&= event.relatedTarget !== null)}
/>

{#if hovering}<div>Drop the file to {place.screen === 'predict' ? 'predict its rows' : 'open it'}</div>{/if}

<style>
  div {
    position: fixed;
    inset: var(--space-2);
    z-index: 20;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: var(--radius-lg);
    background: color-mix(in srgb, var(--accent-soft) 92%, transparent);
    color: var(--accent);
    font-size: var(--text-xl);
    font-weight: 600;
    pointer-events: none;
  }
</style>
