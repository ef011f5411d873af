<script lang="ts">
  /** A fact that is false or null is left out. */
  const { facts }: { facts: Record<string, string | false | null> } = $props();
</script>

<dl>
  {#each Object.entries(facts).filter(([, value]) => value) as [name, value] (name)}
    <dt class="soft">{name}</dt>
    <dd>{value}</dd>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: 10em minmax(0, 1fr);
    gap: 0.3em 1em;
  }

  dd {
    overflow-wrap: anywhere;
  }
</style>
