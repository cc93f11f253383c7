// Warnings of changes that were refused. Each stays until it is dismissed or made good.
import { $, element } from "./common.js";

export class Unsaved {
  #warnings = new Map();

  /** `open(position)` shows a pair, and `redraw()` is called when a warning is dismissed. */
  constructor(open, redraw) {
    Object.assign(this, { open, redraw });
  }

  /** `part` is "answer" or "bookmark". Without `isSure`, the change may have been stored. */
  add(position, part, cause, isSure = true) {
    const key = `${position} ${part}`;
    const what = part === "answer" ? "Your change to" : "The bookmark of";
    const fate = isSure ? "was not" : "may not have been";
    const back = element("button", {}, `Go to pair ${position}`);
    back.onclick = () => this.open(position);
    const dismiss = () => {
      this.#remove(key);
      this.redraw();
    };
    const node = element(
      "p",
      { className: "problem row" },
      element("span", {}, `${what} pair ${position} ${fate} saved: ${cause}.`),
      back,
      element("button", { onclick: dismiss }, "Dismiss"),
    );
    this.#remove(key);
    this.#warnings.set(key, { position, node, back, isSure });
    $("#unsaved").append(node);
  }

  /** A change that may have been stored was not. */
  confirm(position, part) {
    const warning = this.#warnings.get(`${position} ${part}`);
    if (!warning) return;
    const text = $("span", warning.node);
    text.textContent = text.textContent.replace("may not have been", "was not");
    warning.isSure = true;
  }

  /** To call once a change that is asked for now is saved. It spares a warning that came later. */
  mending(position, part) {
    const key = `${position} ${part}`;
    const seen = this.#warnings.get(key);
    return () => this.#warnings.get(key) === seen && this.#remove(key);
  }

  /** What to say of a pair beside its number, if it has a warning. */
  status(position) {
    const own = [...this.#warnings.values()].filter((warning) => warning.position === position);
    return own.length ? (own.some(({ isSure }) => isSure) ? "Not saved" : "Perhaps not saved") : "";
  }

  /** `shown` is the position of the pair on the page, if there is one. */
  draw(shown) {
    for (const { position, back } of this.#warnings.values()) {
      back.hidden = !shown || position === shown;
    }
  }

  #remove(key) {
    this.#warnings.get(key)?.node.remove();
    this.#warnings.delete(key);
  }
}
