/**
 * Reports the presses on buttons that may be drawn anew at any moment. A click
 * would be lost if that happened while the mouse was down.
 * @param {HTMLElement} container
 * @param {(data: DOMStringMap) => void} onPress called with the button's data attributes
 */
export function listenToPresses(container, onPress) {
  /** @param {MouseEvent} event */
  const report = ({ target }) => {
    const button = target instanceof Element && target.closest("button");
    if (button) onPress(button.dataset);
  };
  container.addEventListener("mousedown", (event) => event.button === 0 && report(event));
  // A click that no mouse made comes from a key or a screen reader.
  container.addEventListener("click", (event) => event.detail === 0 && report(event));
}
