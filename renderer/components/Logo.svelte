<script lang="ts">
  const { size }: { size: number } = $props();
</script>

<svg width={size} height={size} viewBox="-16 -17 32 30" aria-hidden="true">
  {#each [1, 0.7, 0.45] as opacity, turn (turn)}
    <path d="M0-1.2C-6.5-5-6-12 0-16.5C6-12 6.5-5 0-1.2z" transform="rotate({120 * turn})" {opacity} />
  {/each}
</svg>

<style>
  svg {
    fill: var(--accent);
  }
</style>
