<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import { plural } from '@shared/format';
  import WarningList from '../../components/WarningList.svelte';
  import { show } from '../../state/place.svelte';
  import type { Opened } from '../../state/session.svelte';
  import RowGrid from './RowGrid.svelte';

  const { table, work }: Opened = $props();
</script>

<div class="screen stack">
  <div class="row">
    <p class="grow">
      Sepal will predict <strong>{work.task.target}</strong> from {plural(
        work.task.features.length,
        'feature',
      )}.
      <span class="soft">You can change that on the next screen.</span>
    </p>
    <button class="button primary" onclick={() => show('models')}>
      See the models<ArrowRight size={15} />
    </button>
  </div>
  <WarningList warnings={table.warnings} />
  <RowGrid {table} target={work.task.target} />
</div>

<style>
  .screen {
    height: 100%;
    padding: var(--space-3) var(--space-4) var(--space-4);
  }
</style>
