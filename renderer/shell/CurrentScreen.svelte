<script lang="ts">
  import { explain } from '@shared/core/problem';
  import { hasTarget } from '@shared/task/suggest';
  import Empty from '../components/Empty.svelte';
  import StartScreen from '../screens/data/StartScreen.svelte';
  import { busy } from '../state/busy.svelte';
  import { lasting } from '../state/lasting.svelte';
  import { openChosen } from '../state/opening';
  import { place, show, showStart } from '../state/place.svelte';
  import { recovery } from '../state/recovery.svelte';
  import { session } from '../state/session.svelte';
  import FirstRows from './FirstRows.svelte';
  import Recovering from './Recovering.svelte';
  import { SCREEN_VIEWS } from './screens';

  const view = $derived(SCREEN_VIEWS[place.screen]);
  const isOpening = lasting(() => busy.has('open'));
  // An edit to work that another file is about to replace would be lost.
  const isLeaving = $derived(
    isOpening.current && session.opened !== null && !place.starting && !busy.firstRows,
  );
</script>

<main inert={isLeaving}>
  {#if busy.firstRows}
    <FirstRows grid={busy.firstRows} />
  {:else if recovery.work && !(place.starting && session.ready)}
    <Recovering work={recovery.work} />
  {:else if !session.ready}
    <span></span>
  {:else if place.screen === 'data' && (place.starting || !session.opened)}
    <StartScreen />
  {:else if session.opened && place.screen !== 'data' && !hasTarget(session.opened.work.task)}
    <Empty
      title="What shall Sepal predict?"
      text="Choose the column that holds the classes. Nothing is fitted until then."
    >
      <button class="button primary" onclick={() => show('data')}>Choose the target</button>
    </Empty>
  {:else if session.opened}
    {#key session.opened.work.source}{#key view}
        <svelte:boundary onerror={(error) => console.error(error)}>
          <view.component {...session.opened} />
          {#snippet failed(error, reset)}
            <Empty
              title="This screen could not be drawn"
              text="Your work is unharmed. {explain(error).message}"
            >
              <button class="button primary" onclick={reset}>Try again</button>
            </Empty>
          {/snippet}
        </svelte:boundary>
      {/key}{/key}
  {:else}
    <Empty title="No table is open" text="Open a table to {view.purpose}.">
      <button class="button primary" onclick={openChosen}>Open a table…</button>
      <button class="button" onclick={showStart}>Try an example</button>
    </Empty>
  {/if}
</main>

<style>
  main {
    position: relative;
    overflow: auto;
  }

  main[inert] {
    opacity: 0.5;
  }
</style>
