<script lang="ts">
  import { fitName, widthIn } from '../charts/fit-name';
  import ShortName from './ShortName.svelte';

  /** A name on one line, which takes the room that it is given. Its parent carries the tooltip. */
  const { name, among }: { name: string; among: readonly string[] } = $props();
  let element = $state<HTMLElement>();
  let room = $state(0);

  const shown = $derived(element && room > 0 ? fitName(name, among, room - 1, widthIn(element)) : name);
</script>

<span class="fitted clip grow" bind:this={element} bind:clientWidth={room}>
  <ShortName {name} {shown} />
</span>

<style>
  .fitted {
    position: relative;
    display: block;
    contain: inline-size;
  }
</style>
