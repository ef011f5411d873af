<script lang="ts">
  import { provideClassOrder } from './charts/theme';
  import Empty from './components/Empty.svelte';
  import StartScreen from './screens/data/StartScreen.svelte';
  import DropTarget from './shell/DropTarget.svelte';
  import FirstRows from './shell/FirstRows.svelte';
  import Floating from './shell/Floating.svelte';
  import RereadDialog from './shell/RereadDialog.svelte';
  import { SCREEN_VIEWS } from './shell/screens';
  import Sidebar from './shell/Sidebar.svelte';
  import TopBar from './shell/TopBar.svelte';
  import { busy } from './state/busy.svelte';
  import { openChosen } from './state/opening';
  import { place, showStart } from './state/place.svelte';
  import { session } from './state/session.svelte';

  const view = $derived(SCREEN_VIEWS[place.screen]);
  // By way of text, so that a status with the same classes redraws no chart.
  const classNames = $derived(JSON.stringify(session.status?.task.classes.map(({ name }) => name) ?? []));
  const classes: string[] = $derived(JSON.parse(classNames));
  provideClassOrder(() => classes);
</script>

<svelte:head><title>{session.opened ? `${session.opened.table.name} – Sepal` : 'Sepal'}</title></svelte:head>

<div class="app">
  <Sidebar />
  <TopBar />
  <main>
    {#if !session.ready}
      <span></span>
    {:else if busy.firstRows}<FirstRows grid={busy.firstRows} />
    {:else if place.screen === 'data' && (place.starting || !session.opened)}
      <StartScreen />
    {:else if session.opened}
      {#key session.opened.work.source}<view.component {...session.opened} />{/key}
    {:else}
      <Empty title="No table is open" text="Open a table to {view.purpose}.">
        <button class="button primary" onclick={openChosen}>Open a table…</button>
        <button class="button" onclick={showStart}>Try an example</button>
      </Empty>
    {/if}
  </main>
  {#if place.unread}<RereadDialog file={place.unread} />{/if}
  <Floating />
  <DropTarget />
</div>

<style>
  .app {
    display: grid;
    grid-template: auto minmax(0, 1fr) / auto minmax(0, 1fr);
    height: 100vh;
  }

  main {
    position: relative;
    overflow: auto;
  }
</style>
