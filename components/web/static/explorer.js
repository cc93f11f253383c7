// The page of `epr serve`. The server draws every result; the address holds what was asked.
import { $, $$, report, request } from "./common.js";
import { addStepper } from "./stepper.js";

const TYPING_PAUSE_MS = 250;

class Tool {
  #running = false;
  #again = false;

  constructor(name) {
    this.name = name;
    this.tab = $(`#${name}-tab`);
    this.section = $(`#${name}`);
    this.form = $("form", this.section);
    this.result = $(".result", this.section);
    this.share = $(".share", this.section);

    this.tab.onclick = () => this.open();
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.run();
    };
    for (const button of $$(".example", this.section)) {
      button.onclick = () => this.fill(new URLSearchParams(button.dataset.fields));
    }
    $("button", this.share).onclick = () => this.#copyLink();
    this.result.onclick = followWithinPage;
  }

  get fields() {
    return $$("[name]", this.form);
  }

  /** A name may repeat. */
  get values() {
    return new URLSearchParams(this.fields.map((field) => [field.name, field.value]));
  }

  body(values) {
    return Object.fromEntries(values);
  }

  open() {
    for (const tool of tools) {
      tool.section.hidden = tool !== this;
      tool.tab.ariaSelected = tool === this;
    }
    this.#setAddress();
  }

  fill(values) {
    const seen = {};
    for (const field of this.fields) {
      seen[field.name] = (seen[field.name] ?? -1) + 1;
      field.value = values.getAll(field.name)[seen[field.name]] ?? "";
    }
    this.run();
  }

  /** One request at a time, and only the answer to the latest text is shown. */
  async run() {
    this.#again = true;
    if (this.#running) return;
    this.#running = this.result.ariaBusy = true;
    while (this.#again) {
      this.#again = false;
      const values = this.values;
      const body = this.body(values);
      const outcome = await request("POST", `view/${this.name}`, body).catch((error) => error);
      if (!this.#again) this.#show(values, outcome);
    }
    this.#running = this.result.ariaBusy = false;
  }

  #show(values, outcome) {
    const failed = outcome instanceof Error;
    // A sentence that has yet to be typed is not a mistake.
    const unfinished = this === explain && [...values.values()].some((text) => !text.trim());
    report($(".problem", this.section), failed && !unfinished ? outcome.message : "");
    this.result.innerHTML = failed ? "" : outcome;
    if (this === explain) addStepper(this.result);
    this.share.hidden = failed;
    $("a", this.share).href = `#${values}`;
    $("span", this.share).textContent = "";
    if (!this.section.hidden) this.#setAddress();
  }

  #setAddress() {
    history.replaceState(null, "", this.share.hidden ? location.pathname : $("a", this.share).href);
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

class CheckTool extends Tool {
  constructor() {
    super("check");
    this.passages = $(".passages", this.form);
    $(".add-passage", this.form).onclick = () => {
      this.#setPassages(this.passages.children.length + 1);
      $("textarea", this.passages.lastElementChild).focus();
    };
  }

  /** Empty passages are sent too, so that the others keep their numbers. */
  body(values) {
    const passages = values.getAll("source");
    return { ...super.body(values), source: passages.length > 1 ? passages : passages[0] };
  }

  fill(values) {
    this.#setPassages(Math.max(1, values.getAll("source").length));
    super.fill(values);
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
    });
  }
}

/** Goes from a claim to its evidence and back, without replacing the shareable address. */
function followWithinPage(event) {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  $(link.hash).scrollIntoView({ block: "nearest" });
  $(link.hash).focus({ preventScroll: true });
}

function openAddress() {
  const shared = new URLSearchParams(location.hash.slice(1));
  const tool = tools.find(({ fields }) => shared.has(fields[0].name));
  tool?.open();
  tool?.fill(shared);
}

const explain = new Tool("explain");
const tools = [explain, new CheckTool()];

let pause;
explain.section.oninput = () => {
  clearTimeout(pause);
  pause = setTimeout(() => explain.run(), TYPING_PAUSE_MS);
};
addEventListener("hashchange", openAddress);
openAddress();
