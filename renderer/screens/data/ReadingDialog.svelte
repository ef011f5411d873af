<script lang="ts">
  import type { ReadingOptions } from '@shared/core/work/reading';
  import Callout from '../../components/Callout.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import type { UnreadFile } from '../../state/place.svelte';
  import ReadingFields from './ReadingFields.svelte';

  interface Props {
    file: UnreadFile;
    onread: (reading: ReadingOptions) => void;
    onclose: () => void;
  }

  const { file, onread, onclose }: Props = $props();
  let changes = $state.raw<ReadingOptions>({});
  const options = $derived({ ...file.reading, ...changes });
</script>

<Dialog title="How to read {file.source.name}" width={460} {onclose}>
  <Callout tone="danger" message={file.message} />
  <ReadingFields {options} reading={null} onchange={(change) => (changes = { ...changes, ...change })} />
  <button class="button primary" onclick={() => onread($state.snapshot(options))}>Read it again</button>
</Dialog>
