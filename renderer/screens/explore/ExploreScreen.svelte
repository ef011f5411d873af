<script lang="ts">
  import { SUMMARY_STYLES, type SummaryStyle } from '@shared/present/explore/by-class';
  import Empty from '../../components/Empty.svelte';
  import Field from '../../components/Field.svelte';
  import FittedName from '../../components/FittedName.svelte';
  import Segmented from '../../components/Segmented.svelte';
  import TaskProblem from '../../components/TaskProblem.svelte';
  import { fitChoice } from '../../components/fit-choice';
  import { toggled } from '../../components/toggled';
  import { EXPLORE_TABS, place, show } from '../../state/place.svelte';
  import { query } from '../../state/query.svelte';
  import { session, type Opened } from '../../state/session.svelte';
  import ByClassTab from './ByClassTab.svelte';
  import CorrelationsTab from './CorrelationsTab.svelte';
  import DistributionsTab from './DistributionsTab.svelte';
  import PairsTab from './PairsTab.svelte';

  const FIRST_PAIRED = 4;
  const MOST_PAIRED = 6;
  const MOST_LISTED = 300;
  const MODE_HELP = {
    follow: 'Each is set to what the pair on a panel predicts for it.',
    average: 'Probabilities are averaged over a grid of them, much of which may be far from any row.',
  };

  const { work }: Opened = $props();
  const problem = $derived(session.status?.task.problem);
  const overview = query('overview', () => ({}));
  const ranked = $derived(overview.value?.ranked.filter((name) => work.task.features.includes(name)) ?? []);
  const paired = $derived.by(() => {
    const chosen = place.paired.filter((name) => ranked.includes(name));
    const wanted = chosen.length > 0 ? chosen : ranked.slice(0, FIRST_PAIRED);
    return work.task.features.filter((name) => wanted.includes(name));
  });
  const model = $derived(work.models.find(({ id }) => id === place.surfaceModel));

  let style = $state<SummaryStyle>('Automatic');
  let wantedFeature = $state<string | null>();
  const feature = $derived(
    (wantedFeature === null && ranked.length > 1) ||
      (wantedFeature && work.task.features.includes(wantedFeature))
      ? wantedFeature
      : (ranked.at(0) ?? work.task.features[0]),
  );
</script>

{#if problem}
  <TaskProblem {problem} />
{:else}
  <div class="panelled">
    <aside class="stack" aria-label="What to draw">
      {#if place.exploreTab === 'Pairs'}
        <Field
          label="Model behind the rows"
          help="Its probabilities colour the panels; one that learns in steps can be played."
        >
          {#snippet children(id)}
            <select
              {id}
              bind:value={() => model?.id ?? null, (chosen) => (place.surfaceModel = chosen)}
              {@attach fitChoice(model?.id)}
            >
              <option value={null}>None</option>
              {#each work.models as { id, name } (id)}<option value={id}>{name}</option>{/each}
            </select>
          {/snippet}
        </Field>
        {#if model}
          <Field label="The other features" help={MODE_HELP[place.surfaceMode]}>
            {#snippet children(id)}
              <select {id} bind:value={place.surfaceMode}>
                <option value="follow">Following the data</option>
                <option value="average">Averaged over a grid</option>
              </select>
            {/snippet}
          </Field>
        {/if}
        <div class="stack tight" role="group" aria-label="Features to pair">
          <span class="label">Features to pair</span>
          <p class="help">Up to {MOST_PAIRED}. Those that separate the classes best come first.</p>
          {#each ranked.slice(0, MOST_LISTED) as name (name)}
            {const ticked = $derived(paired.includes(name))}
            <label class="row" title={name}>
              <input
                type="checkbox"
                checked={ticked}
                disabled={paired.length === (ticked ? 1 : MOST_PAIRED)}
                onchange={() => (place.paired = toggled(paired, name))}
              />
              <FittedName {name} among={ranked} />
            </label>
          {/each}
        </div>
      {:else if place.exploreTab === 'Distributions'}
        <Field
          label="Feature"
          help={feature === null ? 'A sum makes sense only where the features share a unit.' : undefined}
        >
          {#snippet children(id)}
            <select
              {id}
              bind:value={() => feature, (chosen) => (wantedFeature = chosen)}
              {@attach fitChoice(feature)}
            >
              {#each work.task.features as name (name)}<option value={name}>{name}</option>{/each}
              {#if ranked.length > 1}<option value={null}>The sum of the number features</option>{/if}
            </select>
          {/snippet}
        </Field>
      {:else if place.exploreTab === 'By class'}
        <div class="stack tight">
          <span class="label">Describe numbers by</span>
          <div>
            <Segmented
              label="Describe numbers by"
              options={SUMMARY_STYLES}
              value={style}
              onchange={(chosen) => (style = chosen)}
            />
          </div>
        </div>
      {/if}
      <p class="help">
        These are the rows, classes and features of the task.
        <button class="link" onclick={() => show('models')}>Change them</button>
      </p>
      {#if work.task.weights?.as === 'survey'}
        <p class="help">These charts show the rows as they were sampled, without their survey weights.</p>
      {/if}
    </aside>

    <div class="stack">
      <Segmented
        tabs
        label="View"
        options={EXPLORE_TABS}
        value={place.exploreTab}
        onchange={(tab) => (place.exploreTab = tab)}
      />
      {#if place.exploreTab === 'By class'}<ByClassTab {style} />{:else if !overview.value}
        <p class="soft" role="status">Finding the features that separate the classes…</p>
      {:else if place.exploreTab === 'Distributions'}
        <DistributionsTab overview={overview.value} {feature} />
      {:else if ranked.length === 0}
        <Empty
          title="No number features"
          text="This view draws numbers. Categories are under Distributions."
        />
      {:else if place.exploreTab === 'Pairs'}
        <PairsTab features={paired} {model} />
      {:else}
        <CorrelationsTab correlations={overview.value.correlations} />
      {/if}
    </div>
  </div>
{/if}
