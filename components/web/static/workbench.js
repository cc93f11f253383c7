// What phrase annotation and review share: the name, saving, undo and moving between pairs.
// The page draws only what the server has confirmed, so what it shows is what is on disk.
import { $, $$, element, report, request } from "./common.js";
import { Navigation } from "./navigation.js";

export class Workbench {
  pair = null;
  #annotator = "";
  #queue = Promise.resolve();
  #pending = 0;
  #history = [];
  #navigation = new Navigation((position) => this.#enqueue(() => this.#open(position)));

  /** `task.open(pair)` presents a new pair, and `task.draw(pair)` its current answer. */
  constructor(task) {
    this.task = task;
    const move = (by) => this.#enqueue(() => this.#open(this.pair.position + by));
    $("#previous").onclick = () => move(-1);
    $("#next").onclick = () => move(1);
    $("#undo").onclick = () => this.#enqueue(() => this.#undo());
    $("#bookmark").onclick = () =>
      this.send("PUT", "bookmark", () => ({ bookmarked: !this.pair.bookmarked }));
    $("#who").onclick = () => this.#enqueue(() => this.#askName());
    $("#login").onsubmit = (event) => {
      event.preventDefault();
      this.#enqueue(() => this.#start(event.target.annotator.value));
    };
    addEventListener("keydown", pressShortcut);
    addEventListener("beforeunload", (event) => this.#pending && event.preventDefault());

    const { annotator, position } = history.state ?? {};
    this.#enqueue(() => (annotator ? this.#start(annotator, position) : this.#askName()));
  }

  /** Saves `edit(answer)` as the shown pair's answer. Resolves to whether it was saved. */
  change(edit, { advance = false } = {}) {
    return this.#onShownPair(async () => {
      const { position, answer: before } = this.pair;
      await this.#save(edit(before));
      if (!same(before, this.pair.answer)) {
        this.#history.push({ position, before, after: this.pair.answer });
      }
      if (advance) await this.#open(position + 1);
    });
  }

  /** Any other request about the shown pair. Its answer updates `this.pair`. */
  send(method, part, body = () => ({})) {
    return this.#onShownPair(() => this.#update(method, part, body()));
  }

  #onShownPair(action) {
    const { position } = this.pair;
    // A key pressed twice must not decide a pair that has not been seen yet.
    return this.#enqueue(() => this.pair.position === position && action());
  }

  /** Runs actions one at a time, in the order they were asked for. */
  #enqueue(action) {
    this.#pending++;
    $("#bench").ariaBusy = true;
    this.#queue = this.#queue.then(async () => {
      try {
        await action();
        report($("#problem"));
        return true;
      } catch (error) {
        report($("#problem"), error.message);
        return false;
      } finally {
        $("#bench").ariaBusy = --this.#pending > 0;
        if (this.pair) this.#draw();
      }
    });
    return this.#queue;
  }

  #url(path) {
    return `${path}?${new URLSearchParams({ annotator: this.#annotator })}`;
  }

  async #askName() {
    const names = await request("GET", "api/annotators");
    $("#annotators").replaceChildren(...names.map((value) => element("option", { value })));
    history.replaceState(null, "");
    this.pair = null;
    this.#history = [];
    $("#login").hidden = false;
    $("#bench").hidden = $("#who").hidden = true;
    $("#login").annotator.select();
  }

  async #start(name, position) {
    this.#annotator = name;
    const progress = await request("GET", this.#url("api/progress"));
    this.#annotator = $("#who").textContent = progress.annotator;
    for (const link of $$("[data-mine]")) link.href = this.#url(link.dataset.mine);
    this.#navigation.load(progress);
    $("#login").hidden = true;
    $("#bench").hidden = $("#who").hidden = false;
    await this.#open(position <= progress.total ? position : (this.#navigation.toDo(0) ?? 1));
  }

  async #open(position) {
    if (position < 1 || position > this.#navigation.total) return;
    this.pair = await request("GET", this.#url(`api/pairs/${position}`));
    history.replaceState({ annotator: this.#annotator, position }, "");
    $("#saved").textContent = this.pair.answer ? "Saved" : "";
    this.task.open(this.pair);
  }

  async #update(method, part, body) {
    const { position } = this.pair;
    $("#saved").textContent = "Saving…";
    try {
      const url = this.#url(`api/pairs/${position}/${part}`);
      Object.assign(this.pair, await request(method, url, body));
    } catch (error) {
      if (error.status === 409) await this.#open(position);
      $("#saved").textContent = "Not saved";
      const advice = error.status === 409 ? ". Its latest state is shown now" : "";
      throw new Error(`Not saved: ${error.message}${advice}.`);
    }
    $("#saved").textContent = "Saved";
    this.#navigation.note(this.pair);
  }

  #save(answer) {
    return this.#update("PUT", "answer", { answer, revision: this.pair.revision });
  }

  async #undo() {
    const last = this.#history.at(-1);
    if (!last) return;
    await this.#open(last.position);
    if (!same(this.pair.answer, last.after)) {
      this.#history = this.#history.filter(({ position }) => position !== last.position);
      throw new Error("Not undone: this pair has since been changed in another window.");
    }
    await this.#save(last.before);
    this.#history.pop();
  }

  #draw() {
    const { position, row, bookmarked } = this.pair;
    const { total } = this.#navigation;
    $("#place").textContent = `Pair ${position} of ${total}${row === position ? "" : ` (row ${row})`}`;
    $("#bookmark").ariaPressed = bookmarked;
    $("#undo").disabled = !this.#history.length && !this.#pending;
    $("#previous").disabled = position === 1;
    $("#next").disabled = position === total;
    this.#navigation.draw(this.pair);
    this.task.draw(this.pair);
  }
}

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function pressShortcut(event) {
  const key = event.key.toLowerCase();
  // Brackets need AltGr or Option on many keyboards, so only letters must come alone.
  const chord = event.metaKey || (event.ctrlKey && !event.altKey) || (event.altKey && /[a-z]/.test(key));
  if ($("#bench").hidden || event.target.matches("input") || event.repeat) return;
  if (chord && key !== "z") return;
  const button = $$("[data-key]").find(({ dataset }) => dataset.key === key);
  if (!button) return;
  event.preventDefault();
  button.onclick();
}
