<script lang="ts">
  import type { ReadingOptions } from '@shared/core/work/reading';
  import { provideClassOrder } from './charts/theme';
  import ReadingDialog from './screens/data/ReadingDialog.svelte';
  import ReplaceDialog from './screens/data/ReplaceDialog.svelte';
  import CurrentScreen from './shell/CurrentScreen.svelte';
  import DropTarget from './shell/DropTarget.svelte';
  import Floating from './shell/Floating.svelte';
  import Sidebar from './shell/Sidebar.svelte';
  import TopBar from './shell/TopBar.svelte';
  import TourBar from './shell/TourBar.svelte';
  import { openSource } from './state/opening';
  import { place, type UnreadFile } from './state/place.svelte';
  import { replacing } from './state/replacing.svelte';
  import { session } from './state/session.svelte';

  // By way of text, so that a status with the same classes redraws no chart.
  const classNames = $derived(JSON.stringify(session.status?.task.classes.map(({ name }) => name) ?? []));
  const classes: string[] = $derived(JSON.parse(classNames));
  provideClassOrder(() => classes);

  function readAgain({ source }: UnreadFile, reading: ReadingOptions): void {
    void openSource($state.snapshot(source), reading);
    place.unread = null;
  }
</script>

<svelte:head><title>{session.opened ? `${session.opened.table.name} – Sepal` : 'Sepal'}</title></svelte:head>

<div class="app">
  <Sidebar />
  <div><TopBar /><TourBar /></div>
  <CurrentScreen />
  {#if place.unread}
    {const file = $derived(place.unread)}
    <ReadingDialog
      {file}
      onread={(reading) => readAgain(file, reading)}
      onclose={() => (place.unread = null)}
    />
  {/if}
  {#if replacing.proposal && session.opened}<ReplaceDialog proposal={replacing.proposal} />{/if}
  <Floating />
  <DropTarget />
</div>

<style>
  .app {
    display: grid;
    grid-template: auto minmax(0, 1fr) / auto minmax(0, 1fr);
    height: 100vh;
  }
</style>
