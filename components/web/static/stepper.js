import { $, $$ } from "./common.js";

/** Adds controls that walk through the proof in `root`, if it has one. */
export function addStepper(root) {
  const steps = $$(".epr-step", root);
  if (!steps.length) return;
  const controls = $("#stepper").content.firstElementChild.cloneNode(true);
  const [previous, next, whole] = $$("button", controls);
  const proof = $(".epr-proof", root);
  proof.before(controls);
  let current = 0; // Steps count from 1, and 0 is the whole proof.

  function show(step) {
    current = step;
    for (const part of $$(".ahead, .current", root)) part.classList.remove("ahead", "current");
    // Backwards, so that words shared by two steps take the earlier one's state.
    for (let number = steps.length; current && number >= 1; number--) {
      for (const part of $$(`.epr-l${number - 1}`, root)) {
        part.classList.toggle("ahead", number > current);
        if (number === current) part.classList.add("current");
      }
    }
    proof.classList.toggle("stepping", current > 0);
    previous.disabled = current <= 1;
    next.disabled = current === steps.length;
    whole.disabled = !current;
    const terms = current ? $$(".epr-term span", steps[current - 1]).map((x) => x.textContent) : [];
    const status = `Step ${current} of ${steps.length}: ${terms[0]}. So far: ${terms.at(-1)}.`;
    $("span", controls).textContent = current ? status : "";
    if (controls.contains(document.activeElement) && document.activeElement.disabled) {
      $("button:enabled", controls).focus({ preventScroll: true });
    }
    // The controls stick to the foot of the screen, so they stay in reach.
    for (const phrase of $$(".epr-phrase.current", root)) {
      phrase.style.scrollMarginBlock = `1em ${controls.offsetHeight + 16}px`;
      phrase.scrollIntoView({ block: "nearest" });
    }
  }

  previous.onclick = () => show(current - 1);
  next.onclick = () => show(current + 1);
  whole.onclick = () => show(0);
  show(0);
}
