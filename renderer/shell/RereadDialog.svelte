<script lang="ts">
  import type { ReadingOptions } from '@shared/table/reading';
  import Callout from '../components/Callout.svelte';
  import Dialog from '../components/Dialog.svelte';
  import ReadingFields from '../screens/data/ReadingFields.svelte';
  import { openSource } from '../state/opening';
  import { place, type UnreadFile } from '../state/place.svelte';

  const { file }: { file: UnreadFile } = $props();
  let options: ReadingOptions = $derived(file.reading);

  function retry(): void {
    void openSource($state.snapshot(file.source), $state.snapshot(options));
    place.unread = null;
  }
</script>

<Dialog title="How to read {file.source.name}" width={460} onclose={() => (place.unread = null)}>
  <Callout tone="danger" message={file.message} />
  <ReadingFields {options} reading={null} onchange={(change) => (options = { ...options, ...change })} />
  <button class="button primary" onclick={retry}>Read it again</button>
</Dialog>
