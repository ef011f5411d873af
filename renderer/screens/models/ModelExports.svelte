<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import type { ResultView } from '@shared/present/result-view';
  import type { Model } from '@shared/core/work/work';
  import MenuButton from '../../components/MenuButton.svelte';
  import { exportItems } from '../../state/exporting.svelte';

  const { model, result }: { model: Model; result: ResultView } = $props();
  const tables = $derived([
    ['held-out', `${result.basis === 'training' ? 'Training' : 'Held-out'} predictions`, true],
    ['coefficients', 'Coefficients', result.coefficients],
    ['draws', 'Draws', result.posterior],
  ] as const);
  const items = $derived(
    tables.flatMap(([what, label, exists]) =>
      exists ? exportItems({ what, model: model.id }, label, `${model.name} ${label.toLowerCase()}`) : [],
    ),
  );
</script>

<MenuButton {items} label="Export this model’s tables"><Download size={15} /></MenuButton>
