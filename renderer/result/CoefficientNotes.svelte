<script lang="ts">
  import { formatCount, formatFixed } from '@shared/format';
  import type { CoefficientsView, ResultView } from '@shared/views/result-view';

  const { result, coefficients }: { result: ResultView; coefficients: CoefficientsView } = $props();
  const { rows, total, caption } = $derived(coefficients);
</script>

<p class="help">
  {caption}
  {#if rows.length < total}The {formatCount(rows.length)} strongest of {formatCount(total)} are listed.{/if}
  {#if result.logLikelihood !== undefined}The training log-likelihood is {formatFixed(
      result.logLikelihood,
    )}.{/if}
  {#if result.aic !== undefined}AIC is {formatFixed(result.aic, 2)}.{/if}
</p>
