// The panel of progress, nearby pairs, bookmarks and disputes.
import { $, element } from "./common.js";

// Only the block around the current pair is drawn, so a file of any length stays quick.
const BLOCK = 50;

export class Navigation {
  total = 0;
  #position = 0;
  #answered = new Set();
  #bookmarks = new Map();
  #disputes = new Map();

  constructor(open) {
    this.open = open;
    $("#unfinished").onclick = () => open(this.toDo(this.#position) ?? this.#position);
    $("#jump").onsubmit = (event) => {
      event.preventDefault();
      open(event.target.position.valueAsNumber);
      event.target.reset();
      event.target.position.blur();
    };
  }

  load({ total, answered, bookmarks, disputes }) {
    this.total = $("progress").max = $("#jump").position.max = total;
    this.#answered = new Set(answered);
    [this.#bookmarks, this.#disputes] = [bookmarks, disputes].map(
      (pairs) => new Map(pairs.map(({ position, text }) => [position, text])),
    );
  }

  /** The first unanswered pair after `position`, going round to the start. */
  toDo(position) {
    for (let step = 0; step < this.total; step++) {
      const candidate = ((position + step) % this.total) + 1;
      if (!this.#answered.has(candidate)) return candidate;
    }
    return null;
  }

  note({ position, answer, bookmarked, dispute, text }) {
    this.#answered[answer ? "add" : "delete"](position);
    this.#bookmarks[bookmarked ? "set" : "delete"](position, text);
    this.#disputes[dispute ? "set" : "delete"](position, text);
  }

  draw(pair) {
    this.note(pair);
    this.#position = pair.position;
    $("progress").value = this.#answered.size;
    const disputed = this.#disputes.size ? `, ${this.#disputes.size} disputed` : "";
    $("#count").textContent = `${this.#answered.size} of ${this.total} done${disputed}`;
    $("#unfinished").disabled = this.#answered.size === this.total;

    const first = pair.position - ((pair.position - 1) % BLOCK);
    const length = Math.min(BLOCK, this.total - first + 1);
    const buttons = Array.from({ length }, (_, i) => this.#numbered(first + i));
    if (first > 1) buttons.unshift(this.#button(first - 1, "‹", "Earlier pairs"));
    if (first + BLOCK <= this.total) buttons.push(this.#button(first + BLOCK, "›", "Later pairs"));
    $("#pairs").replaceChildren(...buttons);

    $("#bookmarks").replaceChildren(...this.#listed(this.#bookmarks));
    $("#disputes").replaceChildren(...this.#listed(this.#disputes));
    $("#disputed").hidden = !this.#disputes.size;
  }

  #listed(pairs) {
    const sorted = [...pairs].sort(([a], [b]) => a - b);
    return sorted.map(([at, text]) => element("li", {}, this.#button(at, `${at}. ${text}`)));
  }

  #numbered(position) {
    const states = [
      ...(this.#answered.has(position) ? ["answered"] : []),
      ...(this.#bookmarks.has(position) ? ["bookmarked"] : []),
      ...(this.#disputes.has(position) ? ["disputed"] : []),
    ];
    const button = this.#button(position, position, [`Pair ${position}`, ...states].join(", "));
    button.classList.add(...states);
    if (position === this.#position) button.ariaCurrent = true;
    return button;
  }

  #button(position, text, ariaLabel = null) {
    return element("button", { ariaLabel, onclick: () => this.open(position) }, text);
  }
}
