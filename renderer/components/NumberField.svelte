<script lang="ts">
  import { parseSetting, settingFault, type NumberSetting } from '@shared/core/work/settings';
  import { resetBy } from '../state/reset-by';
  import { session } from '../state/session.svelte';
  import { entry } from './entry.svelte';
  import { plainNumberText } from './typed-number';

  interface Props {
    setting: NumberSetting;
    value: number | null;
    /** What a null value came to. */
    automatic?: number;
    /** `gesture` is the same throughout one drag. Answers with a promise where the value may be refused. */
    onchange: (value: number | null, gesture: string | null) => unknown;
    /** Give the help as a tooltip only, where room is short. */
    terse?: boolean;
  }

  const STEPS_PER_DECADE = 20;
  const { setting, value, automatic, onchange, terse = false }: Props = $props();
  const id = $props.id();
  const { slider } = $derived(setting);

  const entered = $derived(value === null ? '' : String(value));
  const text = entry(() => entered);
  let fault: string | null = $derived(resetBy(entered, null));

  function enter(): void {
    const typed = parseSetting(setting, plainNumberText(text.shown, setting.whole === true));
    fault = settingFault(setting, typed);
    if (!fault && typed !== value) void text.settle(onchange(typed as number | null, null));
  }

  function positionOf(number: number): number {
    return slider?.linearStep ? number : Math.round(STEPS_PER_DECADE * Math.log10(number));
  }

  function drag(position: number): void {
    const tidy = slider?.linearStep ? position : Number((10 ** (position / STEPS_PER_DECADE)).toPrecision(2));
    const next = setting.whole ? Math.round(tidy) : tidy;
    if (next !== value) onchange(next, id);
  }
</script>

<div class="stack tight" title={terse ? setting.help : undefined}>
  <div class="row">
    <label class={['label', { grow: !slider }]} for={id}>{setting.label}</label>
    {#if slider}
      <input
        class="grow"
        type="range"
        aria-label="{setting.label} slider"
        aria-valuetext={String(value ?? 'automatic')}
        min={positionOf(slider.min)}
        max={positionOf(slider.max)}
        step={slider.linearStep ?? 1}
        value={positionOf(Math.max(value ?? automatic ?? 0, slider.min))}
        oninput={(event) => drag(event.currentTarget.valueAsNumber)}
        onchange={() => session.history.endGesture()}
      />
    {/if}
    <input
      {id}
      class="number"
      type="text"
      inputmode="decimal"
      placeholder={setting.default === null
        ? (setting.placeholder ?? `auto ${automatic ?? ''}`.trim())
        : undefined}
      aria-invalid={fault !== null}
      aria-describedby="{id}-help"
      bind:value={text.shown}
      onchange={enter}
    />
  </div>
  {#if fault}
    <p id="{id}-help" class="help fault" role="alert">{fault}</p>
  {:else}
    <p id="{id}-help" class="help" hidden={terse}>{setting.help}</p>
  {/if}
</div>

<style>
  label {
    white-space: nowrap;
  }

  label.grow {
    white-space: normal;
  }

  input[type='text'] {
    flex: none;
    width: var(--box-width, 78px);
    text-align: right;
  }
</style>
