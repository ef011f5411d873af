<script lang="ts">
  import { formatPercent } from '@shared/core/format';
  import type { Task } from '@shared/core/work/task';
  import type { Model } from '@shared/core/work/work';
  import type { InputField } from '@shared/predict/inputs';
  import FigureCard from '../../charts/FigureCard.svelte';
  import Swatch from '../../charts/Swatch.svelte';
  import { classOrder, tokenOf } from '../../charts/theme';
  import Callout from '../../components/Callout.svelte';
  import FittedName from '../../components/FittedName.svelte';
  import { fitChoice } from '../../components/fit-choice';
  import { place } from '../../state/place.svelte';
  import { query } from '../../state/query.svelte';
  import CutoffNote from './CutoffNote.svelte';

  const MOST_FIELDS = 300;

  const props: { model: Model; task: Task; fields: InputField[] } = $props();
  const { model, task, fields } = $derived(props);
  const id = $props.id();
  const classes = classOrder();
  const names = $derived(fields.map(({ name }) => name));
  const cells = $derived(
    fields.map(({ name, typical }) => place.typed.find(([field]) => field === name)?.[1] ?? typical),
  );
  const answer = query('rowPrediction', () => ({ model: model.id, cells }));
  const reasons = query('rowReasons', () => ({ model: model.id, cells }));
  const prediction = $derived(
    answer.value?.probabilities.length === task.classes.length ? answer.value : null,
  );
  const faulty = $derived(answer.value?.faults.some((fault) => fault !== null));

  function enter(index: number, text: string): void {
    const { name } = fields[index];
    place.typed = [...place.typed.filter(([field]) => field !== name), [name, text]];
  }

  /** About a hundred round steps across the range. */
  function stepOf([low, high]: string[]): number {
    const step = 10 ** Math.floor(Math.log10((Number(high) - Number(low)) / 30 || 1));
    return Number.isInteger(Number(low)) && Number.isInteger(Number(high)) && Number(high) - Number(low) > 1
      ? Math.max(1, step)
      : step;
  }
</script>

<div class="both">
  <section class="card stack" aria-label="The row">
    <div class="row">
      <h2 class="grow">One row</h2>
      <button class="link" onclick={() => (place.typed = [])}> Back to typical values </button>
    </div>
    <p class="help">It starts as a typical row. Leave a box empty for a missing value.</p>
    <div class="fields">
      {#each fields.slice(0, MOST_FIELDS) as { name, kind, levels, range, isKey, isBinary }, index (name)}
        {const choices = $derived(isBinary ? ['0', '1'] : levels)}
        {const fault = $derived(answer.value?.faults[index])}
        <div class="stack tight">
          <label class="label row" for="{id}-{index}" title={name}><FittedName {name} among={names} /></label>
          {#if choices && !isKey}
            <select
              id="{id}-{index}"
              bind:value={() => cells[index], (text) => enter(index, text)}
              {@attach fitChoice(cells[index])}
            >
              {#each choices as level (level)}<option value={level}>{level}</option>{/each}
              <option value="">(missing)</option>
            </select>
          {:else}
            <div class="row">
              <input
                id="{id}-{index}"
                class={['number', kind]}
                type="text"
                aria-invalid={Boolean(fault)}
                bind:value={() => cells[index], (text) => enter(index, text)}
              />
              {#if kind === 'number' && range}
                <input
                  class="grow"
                  type="range"
                  aria-label="{name} slider"
                  min={Math.floor(Number(range[0]) / stepOf(range)) * stepOf(range)}
                  max={range[1]}
                  step={stepOf(range)}
                  value={Number(cells[index]) || 0}
                  oninput={(event) =>
                    enter(index, String(Number(event.currentTarget.valueAsNumber.toPrecision(12))))}
                />
              {/if}
            </div>
          {/if}
          {#if fault}<p class="help fault" role="alert">{fault}</p>{/if}
        </div>
      {/each}
    </div>
    {#if fields.length > MOST_FIELDS}<p class="help">
        The other {fields.length - MOST_FIELDS} features keep their typical values.
      </p>{/if}
  </section>

  <div class="answer stack">
    <section class="card stack" aria-label="Prediction" aria-live="polite">
      {#if faulty}
        <p class="soft">Correct the marked box to see a prediction.</p>
      {:else if prediction}
        <div>
          <p class="help">Predicted {task.target}</p>
          <h2 class="predicted">{task.classes.at(prediction.predicted) ?? 'Undecided'}</h2>
          <CutoffNote model={model.id} />
        </div>
        <ul class="stack">
          {#each task.classes as name, k (name)}
            {const interval = $derived(prediction.intervals?.[k])}
            <li class="stack tight" style:--ink="var({tokenOf({ class: name }, classes())})">
              <div class="row">
                <Swatch ink={{ class: name }} /><span class="row grow" title={name}>
                  <FittedName {name} among={task.classes} />
                </span>
                {#if interval}<span class="help number">{interval.map(formatPercent).join(' to ')}</span>{/if}
                <strong class="share number">{formatPercent(prediction.probabilities[k])}</strong>
              </div>
              <div class="track">
                <span class="bar" style:width="{100 * prediction.probabilities[k]}%"></span>
                {#if interval}<span
                    class="whisker"
                    style:left="{100 * interval[0]}%"
                    style:right="{100 * (1 - interval[1])}%"
                  ></span>{/if}
              </div>
            </li>
          {/each}
        </ul>
        {#if prediction.intervals}<p class="help">
            A line spans the probability over 95% of the posterior draws.
          </p>{/if}
        {#each prediction.remarks as message (message)}<Callout tone="caution" {message} />{/each}
      {/if}
    </section>
    {#if !faulty && prediction && reasons.value}<FigureCard figure={reasons.value} />{/if}
  </div>
</div>

<style>
  .both {
    display: grid;
    grid-template-columns: minmax(0, 3fr) minmax(300px, 2fr);
    align-items: start;
    gap: var(--space-3);
  }

  .answer {
    position: sticky;
    top: var(--space-3);
  }

  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(205px, 1fr));
    gap: var(--space-3) var(--space-5);
  }

  input[type='text'] {
    flex: none;
    width: 82px;
    text-align: right;
  }

  input[type='text'].date {
    width: 100%;
    text-align: left;
  }

  .predicted {
    font-size: var(--text-xl);
    overflow-wrap: anywhere;
  }

  .share {
    min-width: 4em;
    text-align: right;
  }

  .track {
    position: relative;
    height: 10px;
    border-radius: 3px;
    background: var(--sunken);
  }

  .track span {
    position: absolute;
    border-radius: inherit;
  }

  .bar {
    height: 100%;
    background: var(--ink);
    transition: width 0.1s;
  }

  .whisker {
    top: 4px;
    height: 2px;
    background: var(--text);
  }
</style>
