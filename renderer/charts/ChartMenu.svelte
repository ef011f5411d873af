<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import type { Grid } from '@shared/present/grid';
  import Dialog from '../components/Dialog.svelte';
  import GridTable from '../components/GridTable.svelte';
  import MenuButton from '../components/MenuButton.svelte';
  import Pager from '../components/Pager.svelte';
  import Scroller from '../components/Scroller.svelte';
  import { notices } from '../state/notices.svelte';
  import type { Drawing } from './drawing';
  import { pictureOf, pngOf } from './picture';
  import { paperTheme } from './scheme';
  import { classOrder } from './theme';

  const PAGE = 100;
  const SCALE = 2;

  const { title, drawing, numbers }: { title: string; drawing: () => Drawing; numbers?: () => Grid } =
    $props();
  const classes = classOrder();
  let grid = $state.raw<Grid | null>(null);
  let start = $state(0);

  const png = (): Promise<Blob> => pngOf(pictureOf(drawing(), paperTheme(classes()), SCALE));

  async function copy(): Promise<void> {
    await navigator.clipboard.write([new ClipboardItem({ 'image/png': png() })]);
    notices.show({ tone: 'good', message: 'The picture is on the clipboard.' });
  }

  async function save(): Promise<void> {
    const bytes = new Uint8Array(await (await png()).arrayBuffer());
    notices.saved(await window.sepal.call('savePicture', title, 'png', bytes));
  }

  const items = $derived([
    { label: 'Copy as a picture', run: copy },
    { label: 'Save as a picture…', run: save },
    ...(numbers ? [{ label: 'Show the numbers', run: () => ([grid, start] = [numbers(), 0]) }] : []),
  ]);
</script>

<span><MenuButton {items} label="Options of {title}"><Ellipsis size={16} /></MenuButton></span>

{#if grid}
  <Dialog {title} onclose={() => (grid = null)} width={grid.head.length > 4 ? undefined : 620}>
    <Scroller label="Numbers">
      <GridTable grid={{ ...grid, rows: grid.rows.slice(start, start + PAGE) }} label={title} />
    </Scroller>
    <Pager bind:start size={PAGE} total={grid.rows.length} />
  </Dialog>
{/if}

<style>
  span {
    --control: 24px;
    display: flex;
    margin: -3px -8px -3px 0;
  }

  /* A picture would not say that it is out of date. */
  :global(.outdated) span {
    visibility: hidden;
  }
</style>
