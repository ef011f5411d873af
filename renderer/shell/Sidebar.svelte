<script lang="ts">
  import { SCREENS } from '@shared/queries/protocol';
  import Logo from '../components/Logo.svelte';
  import { place, show, showStart } from '../state/place.svelte';
  import { SCREEN_VIEWS } from './screens';
</script>

<nav aria-label="Screens">
  <button class="home" aria-label="Start screen" title="Start screen" onclick={showStart}>
    <Logo size={28} />
  </button>
  {#each SCREENS as screen (screen)}
    {const { label, icon: Icon } = $derived(SCREEN_VIEWS[screen])}
    <button aria-current={place.screen === screen ? 'page' : undefined} onclick={() => show(screen)}>
      <Icon size={19} />{label}
    </button>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    grid-row: 1 / 3;
    gap: var(--space-1);
    padding: 0 6px 6px;
    overflow-y: auto;
    border-right: 1px solid var(--line);
    background: var(--surface);
  }

  button {
    display: grid;
    flex: none;
    place-items: center;
    gap: 3px;
    width: 60px;
    padding: var(--space-2) 0 6px;
    border-radius: var(--space-2);
    color: var(--text-soft);
    font-size: var(--text-xs);
    font-weight: 500;
  }

  .home {
    height: 46px;
    padding: 0;
    outline-offset: -4px;
  }

  button:hover:not(.home) {
    background: var(--sunken);
  }

  button[aria-current]:not(.home) {
    background: var(--accent-soft);
    color: var(--accent);
  }

  @media (height < 480px) {
    nav {
      gap: 0;
    }
    button {
      gap: 1px;
      padding: 5px 0 3px;
    }
  }
</style>
