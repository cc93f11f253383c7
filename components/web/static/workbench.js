// What phrase annotation and review share: the name, saving, undo and moving between pairs.
// The page draws only what the server has confirmed, so what it shows is what is on disk.
import { $, $$, download, element, report, request } from "./common.js";
import { HeldKeys, ignoreDoubleClicks, keepingFocus, pressShortcut } from "./controls.js";
import { Navigation } from "./navigation.js";
import { Unsaved } from "./unsaved.js";

// Nobody reads a pair in less, so a decision that comes sooner was meant for the one before.
const READING_MS = 500;
const GATEWAY_STATUSES = [502, 503, 504];
// The parts of a pair that can be saved, each with its field.
const FIELDS = { answer: "answer", bookmark: "bookmarked" };
// Names the file and database that this page was made for. The server refuses any other.
const { job } = $("#bench").dataset;

export class Workbench {
  pair = null;
  /** Whether the pair has only just come up by itself, and takes no answer yet. */
  unread = false;
  #annotator = "";
  #queue = Promise.resolve();
  #pending = 0;
  #done = [];
  #undone = [];
  /** Changes whose reply never came, by position and part. */
  #unanswered = new Map();
  #keys = new HeldKeys();
  #load = (action) => this.#keys.until(this.#enqueue(action));
  #go = (position) => this.#load(() => this.#open(position));
  #navigation = new Navigation(this.#go);
  #unsaved = new Unsaved(this.#go, () => this.#draw());

  /** `task.open(pair)` presents a pair, `draw(pair)` its answer, and `focus()` enters it. */
  constructor(task) {
    this.task = task;
    const move = (by) => this.#load(() => this.#open(this.pair.position + by));
    $("#previous").onclick = () => move(-1);
    $("#next").onclick = () => move(1);
    $("#undo").onclick = () => this.#load(() => this.#revert(this.#done, this.#undone));
    $("#redo").onclick = () => this.#load(() => this.#revert(this.#undone, this.#done));
    $("#bookmark").onclick = () => this.#edit("bookmark", (bookmarked) => !bookmarked);
    $("#who").onclick = () => this.#enqueue(() => this.#askName());
    $("#login").onsubmit = (event) => {
      event.preventDefault();
      this.#enqueue(() => this.#start(event.target.annotator.value));
    };
    for (const link of $$("#exports a")) {
      link.onclick = (event) => {
        event.preventDefault();
        const save = async () => report($("#exported"), await download(link.href));
        this.#enqueue(save, "Not exported: ");
      };
    }
    ignoreDoubleClicks(document.body);
    addEventListener("keydown", pressShortcut);
    addEventListener("beforeunload", (event) => this.#pending && event.preventDefault());

    const { annotator, position } = history.state?.job === job ? history.state : {};
    this.#enqueue(() => (annotator ? this.#start(annotator, position) : this.#askName()));
  }

  /** Saves `edit(answer)` as the shown pair's answer. Resolves to whether it was saved. */
  async change(edit, { advance = false } = {}) {
    if (this.unread) {
      report($("#problem"), "Not taken: this pair had only just come up. Decide again.");
      return false;
    }
    const saved = this.#edit("answer", edit, advance);
    return advance ? this.#keys.until(saved) : saved;
  }

  /** Adds to `this.pair` what the server says of it. */
  ask(part) {
    return this.#onShownPair(async () => {
      Object.assign(this.pair, await this.#send("POST", part, {}));
    });
  }

  #edit(part, edit, advance = false) {
    const { position } = this.pair;
    const mended = this.#unsaved.mending(position, part);
    return this.#onShownPair(async () => {
      // The edit must start from what is stored. If that cannot be read, saving will say so.
      if (this.#unanswered.size) await this.#reread().catch(() => {});
      const before = this.pair[FIELDS[part]];
      await this.#put(part, edit(before));
      this.#remember(part, before);
      mended();
      if (advance && position < this.#navigation.total) await this.#advance();
    });
  }

  #remember(part, before) {
    const { position, [FIELDS[part]]: after } = this.pair;
    if (same(before, after)) return;
    this.#done.push({ position, part, before, after });
    this.#undone = [];
  }

  #onShownPair(action) {
    const { position } = this.pair;
    // By its turn, an action that was ahead in the queue may have opened another pair.
    return this.#enqueue(() => this.pair?.position === position && action());
  }

  /** Runs actions one at a time, in the order they were asked for. */
  #enqueue(action, failure = "") {
    this.#pending++;
    $("#bench").ariaBusy = true;
    this.#queue = this.#queue.then(async () => {
      try {
        await action();
        report($("#problem"));
        return true;
      } catch (error) {
        report($("#problem"), error.warned ? "" : failure + error.message);
        return false;
      } finally {
        this.#pending--;
        this.#draw();
      }
    });
    return this.#queue;
  }

  #url(path, annotator = this.#annotator) {
    return `api/${path}?${new URLSearchParams(annotator === null ? { job } : { job, annotator })}`;
  }

  #send(method, part, body) {
    return request(method, this.#url(`pairs/${this.pair.position}/${part}`), body);
  }

  async #askName() {
    const names = await request("GET", this.#url("annotators", null));
    $("#annotators").replaceChildren(...names.map((value) => element("option", { value })));
    history.replaceState(null, "");
    [this.pair, this.#done, this.#undone] = [null, [], []];
    this.#unanswered.clear();
    $("#login").hidden = false;
    $("#bench").hidden = $("#who").hidden = true;
    $("#login").annotator.select();
  }

  async #start(name, position) {
    const progress = await request("GET", this.#url("progress", name));
    this.#annotator = $("#who").textContent = progress.annotator;
    for (const link of $$("#exports a")) {
      const whose = "mine" in link.dataset ? this.#annotator : null;
      link.href = this.#url(`export/${link.dataset.form}`, whose);
    }
    this.#navigation.load(progress);
    $("#login").hidden = true;
    $("#bench").hidden = $("#who").hidden = false;
    await this.#open(position <= progress.total ? position : (this.#navigation.toDo(0) ?? 1));
  }

  async #open(position) {
    if (position < 1 || position > this.#navigation.total) return;
    const from = this.pair?.position;
    this.pair = await request("GET", this.#url(`pairs/${position}`));
    this.#settle();
    history.replaceState({ job, annotator: this.#annotator, position }, "");
    this.task.open(this.pair);
    if (position !== from) scrollTo(0, 0);
    // Previous, Next, Undo and Redo keep the focus, so that they can be pressed again.
    if (!document.activeElement.matches("[data-repeats]:focus-visible")) this.task.focus();
  }

  async #advance() {
    await this.#open(this.pair.position + 1);
    this.unread = true;
    setTimeout(() => {
      this.unread = false;
      this.#draw();
    }, READING_MS);
  }

  async #put(part, value) {
    const { position, revision, [FIELDS[part]]: before } = this.pair;
    const body = part === "answer" ? { answer: value, revision } : { bookmarked: value };
    $("#saved").textContent = "Saving…";
    try {
      Object.assign(this.pair, await this.#send("PUT", part, body));
    } catch (error) {
      // With no reply, or only a proxy's, the change may have been stored all the same.
      const isLost = !error.status || GATEWAY_STATUSES.includes(error.status);
      const isKnown = !isLost || (await this.#reread().then(() => true, () => false));
      if (!(isLost && isKnown && same(this.pair[FIELDS[part]], value))) {
        const isStale = error.status === 409;
        const cause = error.message + (isStale ? ". That window’s version stands" : "");
        this.#unsaved.add(position, part, cause, isKnown);
        if (!isKnown) this.#unanswered.set(`${position} ${part}`, { before, value });
        if (isStale) await this.#open(position);
        throw Object.assign(error, { warned: true });
      }
    }
    this.#navigation.note(this.pair);
  }

  async #reread() {
    Object.assign(this.pair, await request("GET", this.#url(`pairs/${this.pair.position}`)));
    this.#settle();
  }

  /** Now that the pair has been read, it is known what became of its unanswered changes. */
  #settle() {
    const { position } = this.pair;
    for (const [part, field] of Object.entries(FIELDS)) {
      const sent = this.#unanswered.get(`${position} ${part}`);
      if (!this.#unanswered.delete(`${position} ${part}`)) continue;
      if (same(this.pair[field], sent.value)) {
        this.#unsaved.mending(position, part)();
        this.#remember(part, sent.before);
      } else this.#unsaved.confirm(position, part);
    }
  }

  /** Takes back the last of `changes`, and adds that as a change to `reversals`. */
  async #revert(changes, reversals) {
    if (this.#unanswered.size) await this.#reread();
    if (!changes.length) return;
    const { position, part, before, after } = changes.at(-1);
    const mended = this.#unsaved.mending(position, part);
    await this.#open(position);
    if (!same(this.pair[FIELDS[part]], after)) {
      const elsewhere = (change) => change.position !== position;
      [this.#done, this.#undone] = [this.#done.filter(elsewhere), this.#undone.filter(elsewhere)];
      throw new Error("Left as it is: this pair has since been changed in another window.");
    }
    await this.#put(part, before);
    mended();
    changes.pop();
    reversals.push({ position, part, before: after, after: before });
  }

  #draw() {
    $("#bench").ariaBusy = this.#pending > 0 || this.unread;
    this.#unsaved.draw(this.pair?.position);
    if (this.pair) keepingFocus(() => this.#drawPair(), this.task.focus);
  }

  #drawPair() {
    const { position, row, answer, revision, bookmarked } = this.pair;
    const { total } = this.#navigation;
    const saved = answer || revision || bookmarked ? "Saved" : "";
    $("#place").textContent = `Pair ${position} of ${total}${row === position ? "" : ` (row ${row})`}`;
    $("#saved").textContent = this.#unsaved.status(position) || saved;
    $("#bookmark").ariaPressed = bookmarked;
    $("#undo").disabled = !this.#done.length && !this.#pending;
    $("#redo").disabled = !this.#undone.length;
    $("#previous").disabled = position === 1;
    $("#next").disabled = position === total;
    this.#navigation.draw(this.pair);
    this.task.draw(this.pair);
  }
}

// The server adds each phrase's text, and stores an empty list as no answer.
const plain = (key, value) => (key === "text" ? undefined : value?.length === 0 ? null : value);
const same = (a, b) => JSON.stringify(a, plain) === JSON.stringify(b, plain);
