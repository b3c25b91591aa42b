/**
 * Makes each key press the control that names it in aria-keyshortcuts. A digit begins a typed move.
 * @param {HTMLInputElement} typedMove
 */
export function listenToShortcuts(typedMove) {
  document.addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, altKey, metaKey } = event;
    if (event.defaultPrevented || ctrlKey || altKey || metaKey || document.querySelector("dialog[open]")) return;
    if (target === typedMove ? typedMove.value !== "" : target instanceof HTMLInputElement && target.type === "text") return;
    if (/^\d$/.test(key)) return typedMove.focus({ preventScroll: true });
    const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
    if (!(control instanceof HTMLElement) || control.offsetParent === null) return;
    event.preventDefault();
    typedMove.blur();
    control.click();
  });
}
