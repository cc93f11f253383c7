// Keeps a key press or a click on the control that it was meant for.
import { $, $$ } from "./common.js";

/** Presses the button whose `data-key` lists the key, as "z" or "shift+z". */
export function pressShortcut(event) {
  const key = event.key.toLowerCase();
  // Brackets need AltGr or Option on many keyboards, so only letters must come alone.
  const chord =
    event.metaKey || (event.ctrlKey && !event.altKey) || (event.altKey && /[a-z]/.test(key));
  if ($("#bench").hidden || event.target.matches("input")) return;
  if (event.repeat) {
    // The focus moves on from a button that has done its job, and a held key would press the next.
    if (key === "enter") event.preventDefault();
    return;
  }
  if (chord && key !== "z" && !(key === "y" && event.ctrlKey)) return;
  const listing = (name) => $(`[data-key~="${CSS.escape(name)}"]`);
  const button = (event.shiftKey && listing(`shift+${key}`)) || listing(key);
  if (!button) return;
  event.preventDefault();
  button.onclick();
}

/** Holds back the keys that are pressed while a pair loads, and presses them on that pair. */
export class HeldKeys {
  #keys = [];
  #loading = 0;

  constructor() {
    addEventListener("keydown", (event) => this.#hold(event), { capture: true });
  }

  /** `loaded` resolves to whether it worked. If not, the keys would fall on the wrong pair. */
  async until(loaded) {
    this.#loading++;
    const worked = await loaded;
    if (!worked) this.#keys = [];
    if (!--this.#loading) {
      for (const key of this.#keys.splice(0)) document.activeElement.dispatchEvent(key);
    }
    return worked;
  }

  #hold(event) {
    const { key, target, shiftKey, ctrlKey, metaKey, altKey } = event;
    const isOurs = /^(.|Arrow.*|Home|End|Enter|Escape)$/.test(key) && !target.matches("input");
    const isBrowsers =
      (target.matches("button, a") && [" ", "Enter"].includes(key)) ||
      ((ctrlKey || metaKey || altKey) && !/^[zy[\]]$/i.test(key));
    if (!this.#loading || !isOurs || isBrowsers || event.repeat) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const init = { key, shiftKey, ctrlKey, metaKey, altKey, bubbles: true, cancelable: true };
    this.#keys.push(new KeyboardEvent("keydown", init));
  }
}

/**
 * A button redraws the page, so the second half of a double click may land on anything.
 * It counts only on the same button, and if that is marked `data-repeats`.
 */
export function ignoreDoubleClicks(root) {
  let first = null;
  const guard = (event) => {
    const button = event.target.closest("button");
    if (event.detail <= 1) first = button;
    else if (first && !(button === first && "repeats" in button.dataset)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  root.addEventListener("click", guard, { capture: true });
}

/** If `draw` takes away the focused button, focuses the one in its place, or calls `otherwise`. */
export function keepingFocus(draw, otherwise) {
  const focused = document.activeElement;
  const group = focused.matches("button") && focused.parentElement.closest("[id]");
  const index = group ? $$("button", group).indexOf(focused) : -1;
  draw();
  if (!group || (focused.checkVisibility() && !focused.disabled)) return;
  const heirs = focused.isConnected ? [] : $$("button", group);
  const heir = heirs[index] ?? heirs.at(-1);
  if (heir) heir.focus({ preventScroll: true });
  else otherwise();
}
