/** A drag through quick fits would flicker if its result faded any sooner. */
const FADE_AFTER_MS = 200;

/** Whether `holds` has been true for `ms` on end. Call it while a component is being set up. */
export function lasting(holds: () => boolean, ms: number = FADE_AFTER_MS): { readonly current: boolean } {
  const held = $derived(holds());
  let isLong = $state(false);
  $effect(() => {
    if (!held) return;
    const timer = setTimeout(() => (isLong = true), ms);
    return () => {
      clearTimeout(timer);
      isLong = false;
    };
  });
  return {
    get current() {
      return held && isLong;
    },
  };
}
