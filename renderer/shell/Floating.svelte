<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Callout from '../components/Callout.svelte';
  import { gif } from '../screens/explore/gif.svelte';
  import { busy } from '../state/busy.svelte';
  import { engine } from '../state/engine';
  import { notices } from '../state/notices.svelte';
</script>

{#snippet working(label: string, share: number, cancel: () => void)}
  <div class="reading card row">
    <span class="clip">{label}</span>
    <progress class="grow" aria-label={label} value={share}></progress>
    <button class="button" onclick={cancel}>Cancel</button>
  </div>
{/snippet}

<div class="floating stack" role="status">
  {#if busy.label}{@render working(busy.label, busy.share, () => void engine().cancelFileWork())}{/if}
  {#if gif.share !== null}{@render working('Saving the animation', gif.share, () => gif.cancel())}{/if}
  {#if notices.current}
    {const { tone, message, actions = [] } = $derived(notices.current)}
    <div class="notice">
      <Callout {tone} {message}>
        {#each actions as { label, run } (label)}<button
            class="button"
            onclick={() => (notices.clear(), run())}
          >
            {label}
          </button>{/each}
        <button class="icon-button" aria-label="Dismiss" onclick={() => notices.clear()}>
          <X size={16} />
        </button>
      </Callout>
    </div>
  {/if}
</div>

<style>
  .floating {
    position: fixed;
    bottom: var(--space-5);
    left: 50%;
    z-index: 10;
    width: min(680px, 90vw);
    translate: -50%;
  }

  .floating > * {
    box-shadow: var(--shadow);
  }

  .notice {
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
  }

  /* A small file is read before this shows. */
  .reading {
    transition: opacity 0.1s 0.2s;

    @starting-style {
      opacity: 0;
    }
  }
</style>
