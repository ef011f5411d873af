/** Boxes are left out, since Ctrl+Z and Ctrl+V in one are its own. */
const CONTROLS = 'button:enabled, summary, input[type=radio]:checked, [tabindex="0"]';

/** The first control after `place` in the smallest part of the page that has any, or else that part's first. */
function controlNear(place: Range): HTMLElement | undefined {
  const start = place.startContainer;
  for (let part = start instanceof Element ? start : start.parentElement; part; part = part.parentElement) {
    const controls = [...part.querySelectorAll<HTMLElement>(CONTROLS)].filter((control) =>
      control.checkVisibility(),
    );
    if (controls.length > 0 || part.matches('main, dialog'))
      return controls.find((control) => place.comparePoint(control, 0) >= 0) ?? controls.at(0);
  }
}

/** When the control that has the focus leaves the page, as a fix's button does, a neighbour takes the focus. */
export function keepFocus(): void {
  let held: Element | null = null;
  // A range stays in the page when its contents are removed.
  const place = new Range();
  window.addEventListener('focusin', () => {
    held = document.activeElement;
    if (held) place.selectNode(held);
  });
  window.addEventListener('pointerdown', ({ target }) => {
    if (target instanceof Node && !held?.contains(target)) held = null;
  });
  new MutationObserver(() => {
    if (!held || held.isConnected) return;
    held = null;
    if (document.activeElement === document.body) controlNear(place)?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}

/** The arrows, Home and End move through any popover menu. Down on its button opens it. */
export function steerMenu(event: KeyboardEvent): void {
  const { target, key } = event;
  if (!(target instanceof HTMLButtonElement)) return;
  const menu = target.closest('[popover]') ?? target.popoverTargetElement;
  if (!(menu instanceof HTMLElement)) return;
  if (key === 'ArrowDown' && !menu.matches(':popover-open')) target.click();
  if (!menu.matches(':popover-open')) return;
  const items = [...menu.querySelectorAll('button')];
  const at = items.indexOf(target);
  const moves: Record<string, number | undefined> = {
    ArrowDown: (at + 1) % items.length,
    ArrowUp: Math.max(0, at) - 1,
    Home: 0,
    End: -1,
  };
  const next = moves[key];
  if (next === undefined) return;
  event.preventDefault();
  items.at(next)?.focus();
}
