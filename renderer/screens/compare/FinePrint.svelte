<script lang="ts">
  import type { Task } from '@shared/core/work/task';
  import type { ComparisonView } from '@shared/present/comparison';
  import { askAboutTime } from '@shared/present/flattery';
  import type { TableSummary } from '@shared/present/table-summary';
  import WarningList from '../../components/WarningList.svelte';
  import { query } from '../../state/query.svelte';

  const { view, table, task }: { view: ComparisonView; table: TableSummary; task: Task } = $props();
  const [first] = $derived(view.ranked);
  const leakage = query('leakageQuestions', () =>
    first.againstGuess === 'better' ? { model: first.id } : null,
  );
</script>

<p class="soft">{view.details}</p>
<WarningList warnings={[...askAboutTime(table, task), ...((leakage.valid && leakage.value) || [])]} />
