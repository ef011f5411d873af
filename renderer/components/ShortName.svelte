<script lang="ts">
  /** A screen reader gets the whole name. The parent is positioned, so that the hidden text stays within it. */
  const { name, shown }: { name: string; shown: string } = $props();
</script>

{#if shown === name}{name}{:else}<span aria-hidden="true">{shown}</span><span class="unseen">
    {name}
  </span>{/if}

<style>
  .unseen {
    left: 0;
  }
</style>
