// The browser's history holds what was typed, so that Back, Forward and reload all bring it back.

// Safari refuses more than 100 changes to the history in 30 seconds.
const SAVE_EVERY_MS = 350;
// Firefox refuses an address of more than a mebibyte.
const MAX_LINK_CHARACTERS = 1_000_000;

/** The address of a page that shows `text`, or null if that would be too long. */
export function linkTo(text) {
  return text.length > MAX_LINK_CHARACTERS ? null : new URL(text && `#${text}`, location.href).href;
}

export class Trail {
  #keptFrom = 0;
  #resting = null;
  #behind = false;

  /** `snapshot()` gives the page's `state`, and the `text` for its address. */
  constructor(snapshot) {
    this.snapshot = snapshot;
    // By now the history can no longer be written, so the last keystrokes wait beside it.
    addEventListener("pagehide", () => {
      if (this.#behind) sessionStorage.setItem(history.state.id, JSON.stringify(snapshot().state));
    });
    addEventListener("popstate", () => {
      this.#behind = false;
      this.keep();
    });
  }

  /** What the present entry holds, or null if the page has never written to it. */
  get state() {
    const { id, state = null } = history.state ?? {};
    return state && (JSON.parse(sessionStorage.getItem(id)) ?? state);
  }

  /** The present entry is worth going back to, unless it is edited within `delay` milliseconds. */
  keep(delay = 0) {
    this.#catchUp();
    this.#keptFrom = Math.min(this.#keptFrom, performance.now() + delay);
  }

  /** Makes `change` to the page as a step of its own, which Back undoes. */
  step(change) {
    this.#catchUp();
    change();
    this.#write("pushState");
    this.#keptFrom = 0;
  }

  /** Records an edit. A run of them is one entry. */
  edited() {
    if (performance.now() >= this.#keptFrom) this.#write("pushState");
    else if (this.#resting) this.#behind = true;
    else this.save();
    this.#keptFrom = Infinity;
  }

  save() {
    this.#write("replaceState");
  }

  #catchUp() {
    if (this.#behind) this.save();
  }

  #write(method) {
    const { state, text } = this.snapshot();
    history[method]({ id: `epr-${Math.random()}`, state }, "", linkTo(text) ?? linkTo(""));
    this.#behind = false;
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => {
      this.#resting = null;
      this.#catchUp();
    }, SAVE_EVERY_MS);
  }
}
