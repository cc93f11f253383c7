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
    this.fields = $$("textarea", this.section);
    this.result = $(".result", this.section);
    this.share = $(".share", this.section);

    this.tab.onclick = () => this.open();
    $("form", this.section).onsubmit = (event) => {
      event.preventDefault();
      this.run();
    };
    for (const button of $$(".example", this.section)) {
      button.onclick = () => this.fill((name) => button.dataset[name]);
    }
    $("button", this.share).onclick = () => this.#copyLink();
    this.result.onclick = followWithinPage;
  }

  get values() {
    return Object.fromEntries(this.fields.map((field) => [field.name, field.value]));
  }

  open() {
    for (const tool of tools) {
      tool.section.hidden = tool !== this;
      tool.tab.ariaSelected = tool === this;
    }
    this.#setAddress();
  }

  fill(valueOf) {
    for (const field of this.fields) field.value = valueOf(field.name) ?? "";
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
      const outcome = await request("POST", `view/${this.name}`, values).catch((error) => error);
      if (!this.#again) this.#show(values, outcome);
    }
    this.#running = this.result.ariaBusy = false;
  }

  #show(values, outcome) {
    const failed = outcome instanceof Error;
    // A sentence that has yet to be typed is not a mistake.
    const unfinished = this === explain && Object.values(values).some((text) => !text.trim());
    report($(".problem", this.section), failed && !unfinished ? outcome.message : "");
    this.result.innerHTML = failed ? "" : outcome;
    if (this === explain) addStepper(this.result);
    this.share.hidden = failed;
    $("a", this.share).href = `#${new URLSearchParams(values)}`;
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
  tool?.fill((name) => shared.get(name));
}

const explain = new Tool("explain");
const tools = [explain, new Tool("check")];

let pause;
explain.section.oninput = () => {
  clearTimeout(pause);
  pause = setTimeout(() => explain.run(), TYPING_PAUSE_MS);
};
addEventListener("hashchange", openAddress);
openAddress();
