// One sentence's words, of which one run can be selected by mouse, touch or keyboard.
import { element } from "./common.js";

const MARK_CHARACTER_EM = 0.4;

// A finger taps or scrolls. A mouse's release goes unreported if a menu opens, hence `buttons`.
const isDragging = ({ pointerType, buttons }) => pointerType !== "touch" && buttons === 1;

export class Sentence {
  other = null;
  #words = [];
  #nodes = [];
  #range = null; // The word where the selection began, and the one that it reaches.
  #cursor = 0;
  #drag = null; // The word where a drag began, and the selection before it.

  constructor(root) {
    this.root = root;
    root.onkeydown = (event) => this.#onKey(event);
    addEventListener("pointerup", () => (this.#drag = null));
    // The browser has taken the gesture for a scroll or a zoom, so it selects nothing.
    addEventListener("pointercancel", () => {
      if (this.#drag) this.#select(this.#drag.before);
      this.#drag = null;
    });
  }

  load(words) {
    this.#words = words;
    this.#drag = null;
    this.#nodes = words.map(({ text }, index) =>
      element("span", {
        role: "option",
        textContent: text,
        onclick: () => this.#pick(index),
        onpointerdown: (event) => {
          this.#drag = isDragging(event) ? { from: index, before: this.#range } : null;
        },
        onpointerenter: (event) => {
          if (this.#drag && isDragging(event)) this.#select([this.#drag.from, index]);
        },
        onfocus: () => this.#moveCursor(index),
      }),
    );
    this.root.replaceChildren(...this.#nodes);
    this.#moveCursor(0);
    this.clear();
  }

  /** The selection in the server's character offsets, or null. */
  get selection() {
    if (!this.#range) return null;
    const [first, last] = this.#ends();
    return { start: this.#words[first].start, end: this.#words[last].end };
  }

  clear() {
    this.#select(null);
  }

  /** Clears the selection, and returns a function that brings it back. */
  take() {
    const [range, words] = [this.#range, this.#words];
    this.clear();
    return () => this.#words === words && !this.#range && this.#select(range);
  }

  focus() {
    this.#nodes[this.#cursor].focus({ preventScroll: true });
  }

  /** Shows each `{start, end, label, mark}` on its words. */
  mark(phrases) {
    this.#words.forEach((word, index) => {
      const node = this.#nodes[index];
      const over = phrases.filter(({ start, end }) => start < word.end && word.start < end);
      const marks = over.filter(({ start }) => start >= word.start).map(({ mark }) => mark);
      node.className = over.length ? `marked epr-${over.at(-1).label}` : "";
      node.classList.toggle("joined", this.#words[index - 1]?.end === word.start);
      if (marks.length) node.dataset.mark = marks.join(" ");
      else delete node.dataset.mark;
      // A short word in several links needs room for their marks.
      const width = marks.join(" ").length * MARK_CHARACTER_EM;
      node.style.minWidth = marks.length > 1 ? `${width}em` : "";
    });
  }

  #ends() {
    return [Math.min(...this.#range), Math.max(...this.#range)];
  }

  /** A word outside the selection extends it, and one inside drops it. */
  #pick(index) {
    if (!this.#range) return this.#select([index, index]);
    const [first, last] = this.#ends();
    this.#select(index < first ? [last, index] : index > last ? [first, index] : null);
  }

  #select(range) {
    this.#range = range;
    const [first, last] = range ? this.#ends() : [-1, -1];
    this.#nodes.forEach((node, index) => (node.ariaSelected = first <= index && index <= last));
  }

  #moveCursor(index) {
    this.#cursor = index;
    this.#nodes.forEach((node, other) => (node.tabIndex = other === index ? 0 : -1));
  }

  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const [from, last] = [this.#cursor, this.#nodes.length - 1];
    const step = this.root.matches(":dir(rtl)") ? -1 : 1;
    const to = { ArrowLeft: from - step, ArrowRight: from + step, Home: 0, End: last }[event.key];
    if (to !== undefined) {
      this.#nodes[Math.max(0, Math.min(to, last))].focus();
      if (event.shiftKey) this.#select([this.#range?.[0] ?? from, this.#cursor]);
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") this.other.focus();
    else if (event.key === " " || event.key === "Enter") this.#pick(from);
    else return;
    event.preventDefault();
  }
}
