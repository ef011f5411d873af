<script lang="ts">
  import { quote } from '@shared/core/format';
  import type { NumberSetting } from '@shared/core/work/settings';
  import type { Task } from '@shared/core/work/task';
  import type { ComparisonView } from '@shared/present/comparison';
  import { cutoffGrid, describeFoldCutoffs } from '@shared/present/cutoff';
  import FigureCard from '../../charts/FigureCard.svelte';
  import GridTable from '../../components/GridTable.svelte';
  import NumberField from '../../components/NumberField.svelte';
  import Scroller from '../../components/Scroller.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import { cutoffSetting } from '../../result/decision-settings';
  import { place } from '../../state/place.svelte';
  import { session } from '../../state/session.svelte';

  const WAYS = {
    'By slider': null,
    'By costs': { by: 'costs', miss: 10, alarm: 1 },
    'By wanted recall': { by: 'recall', recall: 0.8 },
  } satisfies Record<string, Task['cutoffRule']>;
  type Way = keyof typeof WAYS;
  const COST = { type: 'number', default: 1, min: 0, aboveMin: true, max: 1e9 } as const;

  interface Props {
    view: ComparisonView;
    task: Task;
    /** The rule behind the view's counts, which lags behind the task's. */
    countedBy: Task['cutoffRule'];
    outdated: boolean;
  }

  const { view, task, countedBy, outdated }: Props = $props();
  const positive = $derived(view.positive ?? '');
  const rule = $derived(task.cutoffRule);
  const ways = Object.keys(WAYS) as Way[];
  const recall: NumberSetting = $derived({
    type: 'number',
    label: 'Find (%)',
    help: `The share of ${quote(positive)} that should be found. Each model’s cut-off comes from rows that its fit did not see.`,
    default: 80,
    min: 1,
    max: 100,
    slider: { min: 1, max: 100, linearStep: 1 },
  });
  const choose = (cutoffRule: Task['cutoffRule'], gesture: string | null = null): void =>
    session.editTask({ cutoffRule }, gesture);

  function switchTo(way: Way): void {
    const first = WAYS[way];
    choose(first && ($state.snapshot(place.formerRules[first.by]) ?? first));
  }
</script>

<div class="both">
  <div class="card stack">
    <div class="row wrap">
      <h3 class="grow">When to predict {quote(positive)}</h3>
      <Segmented
        label="How to choose the cut-off"
        options={ways}
        value={ways.find((way) => WAYS[way]?.by === rule?.by) ?? ways[0]}
        onchange={switchTo}
      />
    </div>
    {#if rule?.by === 'costs'}
      <div class="costs">
        <NumberField
          setting={{ ...COST, label: 'Cost of a miss', help: `Of overlooking one ${quote(positive)}.` }}
          value={rule.miss}
          onchange={(miss) => miss && choose({ ...rule, miss })}
        />
        <NumberField
          setting={{ ...COST, label: 'Cost of a false alarm', help: 'Of flagging one row wrongly.' }}
          value={rule.alarm}
          onchange={(alarm) => alarm && choose({ ...rule, alarm })}
        />
      </div>
    {:else if rule}
      <NumberField
        setting={recall}
        value={Number((100 * rule.recall).toPrecision(10))}
        onchange={(percent, gesture) => percent && choose({ ...rule, recall: percent / 100 }, gesture)}
      />
    {:else}
      <NumberField
        setting={cutoffSetting(positive)}
        value={task.cutoff}
        onchange={(cutoff, gesture) => session.editTask({ cutoff: cutoff ?? 0.5 }, gesture)}
      />
    {/if}
    <Scroller label="At this cut-off">
      <div class={{ outdated }}><GridTable grid={cutoffGrid(view, countedBy)} label="At this cut-off" /></div>
    </Scroller>
    <p class="help">
      Counted on the {view.basis} rows. Predictions and the report use this cut-off too. {describeFoldCutoffs(
        task,
      )}
    </p>
  </div>
  {#if view.gains}<div class="gains"><FigureCard figure={view.gains} height={250} /></div>{/if}
</div>

<style>
  .both {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-3);
  }

  .card {
    flex: 3 1 520px;
  }

  .gains {
    display: grid;
    flex: 2 1 340px;
  }

  .costs {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-6);
  }
</style>
