<script lang="ts">
  import FileDown from '@lucide/svelte/icons/file-down';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Redo from '@lucide/svelte/icons/redo-2';
  import Save from '@lucide/svelte/icons/save';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { formatCount, plural } from '@shared/core/format';
  import { exporting, exportPdf } from '../state/exporting.svelte';
  import { openChosen } from '../state/opening';
  import { project } from '../state/project.svelte';
  import { session } from '../state/session.svelte';
  import { destination, travel } from '../state/undo';

  const STAGES = { waiting: 'Waiting for fits. Export now', printing: 'Exporting…' };
  const table = $derived(session.opened?.table);
  const kept = $derived(table && table.rows < table.rowsRead ? `${formatCount(table.rows)} of ` : '');
</script>

<header class="row">
  <h1 class="clip">{project.file?.name ?? table?.name ?? 'Sepal'}</h1>
  {#if table}
    <span class="grow clip soft">
      {kept}{plural(table.rowsRead, 'row')} · {plural(table.columns.length, 'column')}
    </span>
    <button
      class="icon-button"
      aria-label="Undo"
      title="Undo"
      disabled={!destination('undo')}
      onclick={() => travel('undo')}
    >
      <Undo size={16} />
    </button>
    <button
      class="icon-button"
      aria-label="Redo"
      title="Redo"
      disabled={!destination('redo')}
      onclick={() => travel('redo')}
    >
      <Redo size={16} />
    </button>
    <button class="button" onclick={openChosen}><FolderOpen size={15} />Open…</button>
    <button
      class="button"
      title={project.unsaved
        ? 'There are unsaved changes'
        : 'Save the table, the models and their results as a project'}
      onclick={() => project.save()}
    >
      <Save size={15} />Save{#if project.unsaved}<span class="dot" aria-hidden="true"></span>{/if}
    </button>
    <button class="button" disabled={exporting.stage === 'printing'} onclick={exportPdf}>
      <FileDown size={15} />{exporting.stage ? STAGES[exporting.stage] : 'Export PDF…'}
    </button>
  {/if}
</header>

<style>
  header {
    height: 46px;
    padding: 0 var(--space-4);
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }

  .dot {
    width: 6px;
    height: 6px;
    border-radius: 50%;
    background: var(--accent);
  }
</style>
