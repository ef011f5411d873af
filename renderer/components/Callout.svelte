<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Snippet } from 'svelte';

  const ICONS = { danger: CircleAlert, caution: TriangleAlert, good: CircleCheck, note: Info };

  const { tone, message, children }: { tone: keyof typeof ICONS; message: string; children?: Snippet } =
    $props();
  const Icon = $derived(ICONS[tone]);
</script>

<div class="callout row wrap {tone}" role={tone === 'danger' ? 'alert' : undefined}>
  <div class="message row">
    <Icon size="1.2em" />
    <p>{message}</p>
  </div>
  {@render children?.()}
</div>

<style>
  .callout {
    padding: 0.35em 0.4em 0.35em 0.9em;
    border-radius: var(--radius);
    background: var(--sunken);
    color: var(--text-soft);
    break-inside: avoid;
  }

  .message {
    flex: 1 1 20em;
    min-height: 2em;
  }

  .message :global(svg) {
    flex: none;
  }

  p {
    color: var(--text);
    overflow-wrap: anywhere;
  }

  .danger {
    background: var(--danger-soft);
    color: var(--danger);
  }

  .caution {
    background: var(--caution-soft);
    color: var(--caution);
  }

  .good {
    background: var(--good-soft);
    color: var(--good);
  }
</style>
