<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Metrics } from '@shared/metrics/metrics';
  import { formatFixed, formatPercent, plural } from '@shared/core/format';
  import { scoreBasis } from '@shared/task/validation';
  import type { Work } from '@shared/core/work/work';
  import MenuButton from '../../components/MenuButton.svelte';
  import { addModel } from '../../state/models';
  import { place } from '../../state/place.svelte';
  import { session } from '../../state/session.svelte';

  const WORDS = { waiting: 'Not fitted', failed: 'Failed', blocked: 'Not fitted' };

  /** Where one class has this share of the rows, guessing would look best by accuracy. */
  const LOPSIDED = 0.9;

  const { work, selected }: { work: Work; selected: string | undefined } = $props();
  const kinds = $derived(
    session.catalogue.map(({ id, label, summary }) => ({
      label,
      help: summary,
      run: () => addModel({ kind: id }),
    })),
  );

  function headline({ accuracy, auc, classes, rows }: Metrics): [score: string, name: string] {
    const basis = scoreBasis(work.task.validation);
    return auc !== null && classes.some((own) => own.rows >= LOPSIDED * rows)
      ? [formatFixed(auc), `${basis} AUC`]
      : [formatPercent(accuracy), `${basis} accuracy`];
  }
</script>

<div class="strip row">
  <div class="models grow" role="group" aria-label="Models">
    {#each work.models as { id, name } (id)}
      {const state = $derived(session.stateOf(id))}
      <button
        class="model card"
        aria-pressed={id === selected}
        title={name}
        onclick={() => (place.model = id)}
      >
        <strong class="clip">{name}</strong>
        <span class="state row soft">
          {#if state?.is === 'done'}
            {const [score, scoreName] = $derived(headline(state.evaluation.metrics))}
            <span class="clip">
              <span class="score number">{score}</span>
              {scoreName}
            </span>
            {#if state.warnings > 0}<TriangleAlert
                size={13}
                role="img"
                aria-label={plural(state.warnings, 'warning')}
              />{/if}
          {:else if !state || state.is === 'fitting'}
            <progress class="grow" aria-label="Fitting" value={state?.share ?? 0}></progress>
          {:else}
            {WORDS[state.is]}
          {/if}
        </span>
      </button>
    {/each}
  </div>
  <MenuButton items={kinds}><Plus size={15} />Add model</MenuButton>
</div>

<style>
  .strip {
    align-items: start;
  }

  .models {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(180px, 1fr));
    gap: var(--space-2);
  }

  .model {
    display: grid;
    padding: 6px 10px;
    border-radius: var(--space-2);
  }

  .model:hover {
    border-color: var(--line-strong);
  }

  .model[aria-pressed='true'] {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }

  .state {
    justify-content: space-between;
    gap: var(--space-1);
    height: 1lh;
    font-size: var(--text-xs);
  }

  .score {
    color: var(--text);
    font-weight: 600;
  }

  .state :global(svg) {
    color: var(--caution);
  }
</style>
