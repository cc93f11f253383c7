// The tabs of `epr serve`: each a form, and the result that the server draws for it.
import { $, $$, report, request } from "./common.js";
import { chooseDocument } from "./documents.js";
import { addStepper } from "./stepper.js";
import { linkTo } from "./trail.js";

const TYPING_PAUSE_MS = 250;
// A result that is typed over sooner was only passed through, and Back skips it.
const GLANCE_MS = 1000;
// The text itself was refused, so sending it again would not help.
const FINAL_STATUSES = [413, 422];

/** A form's `text` is all its fields as one query string, in which a name may repeat. */
export class Tool {
  /** Typed texts that examples have replaced, the latest last. */
  displaced = [];
  #shownText = null;
  #wanted = null;
  #running = null; // It aborts the request that is under way.

  constructor(name, trail) {
    this.name = name;
    this.trail = trail;
    this.tab = $(`#${name}-tab`);
    this.section = $(`#${name}`);
    for (const part of ["problem", "outdated", "result", "share", "restore", "retry", "working"]) {
      this[part] = $(`.${part}`, this.section);
    }
    this.form = $("form", this.section);
    this.examples = $$(".example", this.section);

    const ask = (event) => {
      event.preventDefault();
      this.run({ asked: true });
    };
    this.form.oninput = () => this.edited();
    this.form.onsubmit = ask;
    for (const button of $$(".again", this.section)) button.onclick = ask;
    for (const button of this.examples) button.onclick = () => this.#tryExample(button);
    this.restore.onclick = () => {
      trail.step(() => this.fill(this.displaced.pop()));
      this.fields[0].focus();
    };
    $("button", this.share).onclick = () => this.#copyLink();
    this.result.onclick = (event) => followWithinPage(event, trail);
    this.form.addEventListener("click", ({ target }) => {
      if (target.matches(".open-file")) this.#openFile($("textarea", target.closest(".text-box")));
    });
  }

  get fields() {
    return $$("[name]", this.form);
  }

  get text() {
    const values = this.fields.map((field) => [field.name, field.value]);
    return values.some(([, value]) => value) ? String(new URLSearchParams(values)) : "";
  }

  /** A box that has yet to be filled is not a mistake, so nothing is sent unasked until all are. */
  get isComplete() {
    const filled = this.fields.filter(({ value }) => value.trim()).map(({ name }) => name);
    return this.fields.every(({ name, dataset }) => filled.includes(name) || "optional" in dataset);
  }

  get body() {
    return Object.fromEntries(this.fields.map(({ name, value }) => [name, value]));
  }

  /** The reply to an earlier text is no longer wanted, nor is its error. */
  fill(text) {
    if (text !== this.text) {
      this.#wanted = null;
      this.#running?.abort();
      this.#complain(null);
    }
    const values = new URLSearchParams(text);
    const seen = {};
    for (const field of this.fields) {
      seen[field.name] = (seen[field.name] ?? -1) + 1;
      field.value = values.getAll(field.name)[seen[field.name]] ?? "";
    }
    this.refresh();
  }

  /** Brings the result up to date, if it is in view and is not. */
  refresh() {
    this.#mark();
    if (!this.section.hidden && this.text !== this.#shownText) this.run();
  }

  edited() {
    this.trail.edited();
    this.#mark();
  }

  /** One request at a time, and only the answer to the latest is shown. */
  async run({ asked = false, typing = false } = {}) {
    const isSent = asked || this.isComplete;
    this.#wanted = { text: this.text, body: isSent && this.body, asked, typing };
    if (asked) {
      this.trail.keep();
      this.#complain(null);
    }
    if (this.#running) return;
    this.#setBusy(true);
    while (this.#wanted) {
      const run = this.#wanted;
      const { signal } = (this.#running = new AbortController());
      this.#wanted = null;
      const outcome = run.body
        ? await request("POST", `view/${this.name}`, run.body, signal).catch((error) => error)
        : "";
      if (!this.#wanted && !signal.aborted) this.#show(run, outcome);
    }
    this.#running = null;
    this.#setBusy(false);
  }

  #setBusy(isBusy) {
    this.result.ariaBusy = isBusy;
    this.working.hidden = !isBusy;
  }

  #complain(error, canRetry = true) {
    report($("span", this.problem), error?.message);
    this.problem.hidden = !error;
    this.retry.hidden = !canRetry || FINAL_STATUSES.includes(error?.status);
  }

  async #openFile(box) {
    try {
      const text = await chooseDocument(() => this.#setBusy(true));
      if (text === null) return;
      this.#complain(null);
      this.replacing(() => (box.value = text));
    } catch (error) {
      this.#complain(error, false);
      this.problem.scrollIntoView({ block: "nearest" });
    } finally {
      this.#setBusy(Boolean(this.#running));
    }
  }

  /** Makes a change that takes text away, as a step that Back undoes. */
  replacing(change) {
    this.trail.step(change);
    this.#mark();
  }

  draw(html) {
    this.result.innerHTML = html;
  }

  #show({ text, asked, typing }, outcome) {
    const failed = outcome instanceof Error;
    const hadFocus = this.section.contains(document.activeElement);
    this.#complain(failed ? outcome : null);
    this.draw(failed ? "" : outcome);
    this.#shownText = failed ? null : text;
    this.#mark();
    if (this.section.hidden || text !== this.text) return;
    if (outcome && !failed) this.trail.keep(typing ? GLANCE_MS : 0);
    const lostFocus = hadFocus && !document.activeElement.checkVisibility();
    if (lostFocus) this.result.focus({ preventScroll: true });
    if (asked) (failed ? this.problem : this.result).scrollIntoView({ block: "nearest" });
  }

  #mark() {
    const hasResult = this.result.hasChildNodes();
    const isStale = hasResult && this.text !== this.#shownText;
    this.result.classList.toggle("stale", isStale);
    this.outdated.hidden = !isStale;
    this.restore.hidden = [undefined, this.text].includes(this.displaced.at(-1));
    const link = linkTo(this.text);
    this.share.hidden = !hasResult;
    for (const control of $$("a, button", this.share)) control.hidden = !link;
    $("a", this.share).href = link ?? "";
    $("a", this.share).textContent = isStale ? "Link to the new text" : "Link to this result";
    $("span", this.share).textContent = link ? "" : "These texts are too long for a link.";
  }

  #tryExample(button) {
    const filled = (text) => JSON.stringify([...new URLSearchParams(text)].filter(([, x]) => x));
    const isExample = this.examples.some((x) => filled(x.dataset.fields) === filled(this.text));
    this.trail.step(() => {
      if (this.text && !isExample) this.displaced.push(this.text);
      this.fill(button.dataset.fields);
    });
  }

  async #copyLink() {
    try {
      await navigator.clipboard.writeText($("a", this.share).href);
      $("span", this.share).textContent = "Copied";
    } catch {
      $("span", this.share).textContent = "The browser refused: copy the link beside this.";
    }
  }
}

export class ExplainTool extends Tool {
  #pause;

  constructor(trail) {
    super("explain", trail);
  }

  edited() {
    super.edited();
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.run({ typing: true }), TYPING_PAUSE_MS);
  }

  draw(html) {
    super.draw(html);
    addStepper(this.result);
  }
}

export class CheckTool extends Tool {
  constructor(trail) {
    super("check", trail);
    this.passages = $(".passages", this.form);
    $(".add-passage", this.form).onclick = () => {
      this.#setPassages(this.passages.children.length + 1);
      this.edited();
      $("textarea", this.passages.lastElementChild).focus();
    };
    this.passages.onclick = ({ target }) => {
      if (!target.matches(".remove-passage")) return;
      this.replacing(() => {
        target.closest(".text-box").remove();
        this.#setPassages(this.passages.children.length);
      });
      $(".add-passage", this.form).focus();
    };
  }

  /** Empty passages are sent too, so that the others keep their numbers. */
  get body() {
    const passages = $$("textarea", this.passages).map(({ value }) => value);
    const { claims: answer, question } = super.body; // Shared links call the answer "claims".
    return { answer, question, source: passages.length > 1 ? passages : passages[0] };
  }

  fill(text) {
    this.#setPassages(Math.max(1, new URLSearchParams(text).getAll("source").length));
    super.fill(text);
  }

  #setPassages(count) {
    const boxes = this.passages.children;
    while (boxes.length > count) this.passages.lastElementChild.remove();
    while (boxes.length < count) {
      $("textarea", this.passages.appendChild(boxes[0].cloneNode(true))).value = "";
    }
    [...boxes].forEach((box, index) => {
      $("span", box).textContent = count > 1 ? `Passage ${index + 1}` : "Source";
      $("textarea", box).rows = count > 1 ? 3 : 7;
      $(".remove-passage", box).hidden = count === 1;
    });
  }
}

/** Goes from a claim to its evidence and back, without replacing the shareable address. */
function followWithinPage(event, trail) {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  // Where the source lies below the claims, Back must return to the claim.
  if (getComputedStyle($(".epr-source", event.currentTarget)).position !== "sticky") {
    trail.step(() => {});
  }
  $(link.hash).scrollIntoView({ block: "nearest" });
  $(link.hash).focus({ preventScroll: true });
}
