<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import Trash from '@lucide/svelte/icons/trash-2';
  import Wand from '@lucide/svelte/icons/wand-sparkles';
  import { tunedKeys, type Settings, type SettingValue } from '@shared/core/work/settings';
  import { describeOwnTerms } from '@shared/core/work/term';
  import type { Model } from '@shared/core/work/work';
  import SettingField from '../../components/SettingField.svelte';
  import { addModel, applyRemedy, changeSettings, deleteModel, renameModel } from '../../state/models';
  import { session } from '../../state/session.svelte';
  import TermsDialog from './TermsDialog.svelte';

  /** `chosen` holds the values that tuning found. */
  const { model, chosen, onleave }: { model: Model; chosen?: Settings; onleave: () => void } = $props();
  const info = $derived(session.infoOf(model.kind));
  const tuner = $derived(
    Object.entries(info.settings).find(([, setting]) => setting.type === 'toggle' && setting.tunes),
  );
  const tuning = $derived(tuner !== undefined && model.settings[tuner[0]] === true);
  const settings = $derived(Object.entries(info.settings).filter(([key]) => key !== tuner?.[0]));
  const own = $derived(describeOwnTerms(session.work.task.features, model));
  let more = $state(false);
  let choosing = $state(false);
  const entered = $derived(model.name);
  let name = $derived(entered);

  /** Moving a tuned setting takes over from the tuning, starting at what it chose. */
  function change(key: string, value: SettingValue, gesture: string | null): void {
    const takesOver = tuner && tunedKeys(info.settings, model.settings).includes(key);
    changeSettings(model, { ...(takesOver && { ...chosen, [tuner[0]]: false }), [key]: value }, gesture);
  }
</script>

<section class="card stack tight" aria-label="Settings">
  <div class="row">
    <input
      class="name"
      type="text"
      aria-label="Model name"
      title="Rename"
      maxlength="80"
      bind:value={name}
      onchange={() => (name = renameModel(model, name))}
    />
    <div class="tools row">
      {#if tuner}{const [key, { help }] = $derived(tuner)}<button
          class="button"
          aria-pressed={tuning}
          title={help}
          onclick={() => applyRemedy({ settings: { [key]: !tuning } }, model)}
        >
          <Wand size={14} />Tune for me
        </button>{/if}
      {#if !info.guesses && !info.blends}
        <button class="more link" onclick={() => (choosing = true)}>
          {info.takesTerms ? 'Features and terms' : 'Features'}…
        </button>
      {/if}
      {#if settings.some(([, { rare }]) => rare)}
        <button class="more link row" aria-expanded={more} onclick={() => (more = !more)}>
          More{#if more}<ChevronUp size={14} />{:else}<ChevronDown size={14} />{/if}
        </button>
      {/if}
      <button
        class="more link"
        aria-label="Duplicate model"
        title="Makes a copy to try a change on, and says whether the change helped"
        onclick={() => (addModel({ ...model, copyOf: model.id }), onleave())}
      >
        Duplicate
      </button>
      <button
        class="icon-button"
        aria-label="Delete model"
        title="Delete"
        onclick={() => (deleteModel(model.id), onleave())}
      >
        <Trash size={15} />
      </button>
    </div>
  </div>
  <p class={['summary help', { own }]}>
    {#if own}<strong>{info.label} {own}.</strong>{:else}{info.summary}{/if}
  </p>
  <div class="fields">
    {#each [...settings.filter(([, { rare }]) => !rare), ...settings.filter(([, { rare }]) => rare && more)] as [key, setting] (key)}
      <SettingField
        {setting}
        value={(tuning ? chosen?.[key] : undefined) ?? model.settings[key] ?? setting.default}
        automatic={chosen?.[key]}
        onchange={(value, gesture) => change(key, value, gesture)}
      />
    {/each}
  </div>
</section>

{#if choosing}<TermsDialog {model} onclose={() => (choosing = false)} />{/if}

<style>
  section {
    padding-top: var(--space-2);
  }

  input.name {
    min-width: 5em;
    margin-left: calc(-1 * var(--space-2));
    border-color: transparent;
    font-size: var(--text-lg);
    font-weight: 600;
    field-sizing: content;
  }

  input.name:hover {
    border-color: var(--line-strong);
  }

  .tools {
    flex: none;
    margin-left: auto;
  }

  .summary {
    margin: calc(-1 * var(--space-1)) 0 var(--space-1);
  }

  .more {
    flex: none;
    gap: 2px;
  }

  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(330px, 100%), 1fr));
    gap: var(--space-3) var(--space-6);
  }

  @media (width < 1000px) {
    input.name {
      font-size: var(--text-md);
    }

    .tools {
      gap: 6px;
    }

    .tools .button :global(svg) {
      display: none;
    }
  }

  @media (width < 780px) {
    section > .row,
    .tools {
      flex-wrap: wrap;
    }

    .tools {
      flex: initial;
    }
  }

  /* The result needs the room, and “Add model” has the same sentence. */
  @media (height < 560px) {
    .summary:not(.own) {
      display: none;
    }
  }
</style>
