<script lang="ts">
  import type { Setting, SettingValue } from '@shared/core/work/settings';
  import NumberField from './NumberField.svelte';

  interface Props {
    setting: Setting;
    value: SettingValue;
    /** What the model chose, where it was left to. */
    automatic?: SettingValue;
    onchange: (value: SettingValue, gesture: string | null) => void;
  }

  const { setting, value, automatic, onchange }: Props = $props();
  const id = $props.id();
</script>

{#if setting.type === 'number'}
  <NumberField
    {setting}
    value={typeof value === 'number' ? value : null}
    automatic={typeof automatic === 'number' ? automatic : undefined}
    {onchange}
  />
{:else}
  <div class="stack tight">
    <div class="control row">
      {#if setting.type === 'toggle'}
        <input
          {id}
          type="checkbox"
          checked={value === true}
          onchange={(event) => onchange(event.currentTarget.checked, null)}
        />
        <label class="label" for={id}>{setting.label}</label>
      {:else}
        <label class="label" for={id}>{setting.label}</label>
        <select {id} class="grow" {value} onchange={(event) => onchange(event.currentTarget.value, null)}>
          {#each setting.options as option (option.value)}<option value={option.value}>
              {option.label}
            </option>{/each}
        </select>
      {/if}
    </div>
    <p class="help">{setting.help}</p>
  </div>
{/if}

<style>
  .control {
    min-height: var(--control);
  }
</style>
