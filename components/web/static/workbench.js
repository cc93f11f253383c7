// What phrase annotation and review share: the name, saving, undo and moving between pairs.
// The page draws only what the server has confirmed, so what it shows is what is on disk.
import { $, $$, download, element, report, request } from "./common.js";
import { ignoreDoubleClicks, keepingFocus, pressShortcut } from "./controls.js";
import { Navigation } from "./navigation.js";
import { Unsaved } from "./unsaved.js";

// Nobody reads a pair in less, so a decision that comes sooner was meant for the one before.
const READING_MS = 500;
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
  #go = (position) => this.#enqueue(() => this.#open(position));
  #navigation = new Navigation(this.#go);
  #unsaved = new Unsaved(this.#go, () => this.#draw());

  /** `task.open(pair)` presents a pair, `draw(pair)` its answer, and `focus()` enters it. */
  constructor(task) {
    this.task = task;
    const move = (by) => this.#enqueue(() => this.#open(this.pair.position + by));
    $("#previous").onclick = () => move(-1);
    $("#next").onclick = () => move(1);
    $("#undo").onclick = () => this.#enqueue(() => this.#revert(this.#done, this.#undone));
    $("#redo").onclick = () => this.#enqueue(() => this.#revert(this.#undone, this.#done));
    const toggleBookmark = () => this.#put("bookmark", { bookmarked: !this.pair.bookmarked });
    $("#bookmark").onclick = () => this.#editShownPair("bookmark", toggleBookmark);
    $("#who").onclick = () => this.#enqueue(() => this.#askName());
    $("#login").onsubmit = (event) => {
      event.preventDefault();
      this.#enqueue(() => this.#start(event.target.annotator.value));
    };
    for (const link of $$("#exports a")) {
      link.onclick = (event) => {
        event.preventDefault();
        this.#enqueue(() => download(link.href), "Not exported: ");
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
    if (this.unread) return false;
    return this.#editShownPair("answer", async () => {
      const { position, answer: before } = this.pair;
      await this.#save(edit(before));
      if (!same(before, this.pair.answer)) {
        this.#done.push({ position, before, after: this.pair.answer });
        this.#undone = [];
      }
      if (advance && position < this.#navigation.total) await this.#advance();
    });
  }

  /** Adds to `this.pair` what the server says of it. */
  ask(part) {
    return this.#onShownPair(async () => {
      Object.assign(this.pair, await this.#send("POST", part, {}));
    });
  }

  #editShownPair(part, edit) {
    const mended = this.#unsaved.mending(this.pair.position, part);
    return this.#onShownPair(() => edit().then(mended));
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

  async #put(part, body) {
    const { position } = this.pair;
    $("#saved").textContent = "Saving…";
    try {
      Object.assign(this.pair, await this.#send("PUT", part, body));
    } catch (error) {
      const isStale = error.status === 409;
      const advice = isStale ? ". That window’s version stands" : "";
      this.#unsaved.add(position, part, error.message + advice);
      if (isStale) await this.#open(position);
      throw Object.assign(error, { warned: true });
    }
    this.#navigation.note(this.pair);
  }

  #save(answer) {
    return this.#put("answer", { answer, revision: this.pair.revision });
  }

  /** Takes back the last of `changes`, and adds that as a change to `reversals`. */
  async #revert(changes, reversals) {
    if (!changes.length) return;
    const { position, before, after } = changes.at(-1);
    const mended = this.#unsaved.mending(position, "answer");
    await this.#open(position);
    if (!same(this.pair.answer, after)) {
      const elsewhere = (change) => change.position !== position;
      [this.#done, this.#undone] = [this.#done.filter(elsewhere), this.#undone.filter(elsewhere)];
      throw new Error("Left as it is: this pair has since been changed in another window.");
    }
    await this.#save(before);
    mended();
    changes.pop();
    reversals.push({ position, before: after, after: before });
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
    $("#saved").textContent = this.#unsaved.has(position) ? "Not saved" : saved;
    $("#bookmark").ariaPressed = bookmarked;
    $("#undo").disabled = !this.#done.length && !this.#pending;
    $("#redo").disabled = !this.#undone.length;
    $("#previous").disabled = position === 1;
    $("#next").disabled = position === total;
    this.#navigation.draw(this.pair);
    this.task.draw(this.pair);
  }
}

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
