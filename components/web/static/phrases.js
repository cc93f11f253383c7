import { $, $$, capitalized, element, report } from "./common.js";
import { Sentence } from "./sentence.js";
import { Workbench } from "./workbench.js";

const premise = new Sentence($("#premise"));
const hypothesis = new Sentence($("#hypothesis"));
[premise.other, hypothesis.other] = [hypothesis, premise];

const glyph = (label) => $(`.choices [data-label="${label}"]`).dataset.glyph;
const place = (phrase) => phrase && `${phrase.start}-${phrase.end}`;
const key = (link) => `${place(link.premise)} ${place(link.hypothesis)}`;

const bench = new Workbench({
  open(pair) {
    premise.load(pair.premise);
    hypothesis.load(pair.hypothesis);
  },

  focus: () => premise.focus(),

  draw(pair) {
    const links = pair.answer ?? [];
    for (const [side, sentence] of Object.entries({ premise, hypothesis })) {
      const phrases = links.map(({ label, [side]: phrase }, index) => {
        return phrase && { ...phrase, label, mark: `${index + 1}${glyph(label)}` };
      });
      sentence.mark(phrases.filter(Boolean));
    }
    $("#links").replaceChildren(
      ...links.map((link, index) => linkRow(link, index + 1, "Remove", () => remove(link))),
    );
    if (!$("#suggest")) return;
    const open = without(pair.suggestions, links);
    $("#accept-all").hidden = !besides(open, links).length;
    $("#suggestions").replaceChildren(
      ...open.map((link) => linkRow(link, "", "Accept", () => add([link]))),
    );
    $("#suggested").textContent = pair.suggestions_used
      ? "Exports say that you saw suggestions for this pair."
      : "Exports will say that you saw them.";
  },
});

function linkRow(link, number, action, onclick) {
  const phrase = (side) => element("bdi", {}, link[side]?.text ?? "—");
  const mark = element("i", { ariaHidden: true }, glyph(link.label));
  return element(
    "li",
    {},
    element("span", { className: "epr-number" }, number),
    phrase("premise"),
    element("span", { className: `epr-badge epr-${link.label}` }, mark, capitalized(link.label)),
    phrase("hypothesis"),
    element("button", { onclick }, action),
  );
}

const without = (links, unwanted) =>
  (links ?? []).filter((link) => !unwanted.map(key).includes(key(link)));
const remove = (link) => bench.change((links) => without(links, [link]));
// Marking the same phrases again changes their label.
const add = (added) => bench.change((links) => [...without(links, added), ...added]);
const overlap = (a, b) => a && b && a.start < b.end && b.start < a.end;
const besides = (links, own) =>
  links.filter((link) =>
    own.every((x) => !overlap(x.premise, link.premise) && !overlap(x.hypothesis, link.hypothesis)),
  );
// One change, so one undo. Words that are already in a link stay as they are.
const acceptAll = (suggested) =>
  bench.change((links) => [...(links ?? []), ...besides(suggested, links ?? [])]);

async function markSelection(label) {
  const both = { premise: premise.selection, hypothesis: hypothesis.selection, label };
  let links = [both];
  if (label === "unaligned") {
    links = [{ ...both, hypothesis: null }, { ...both, premise: null }];
    links = links.filter((link) => link.premise || link.hypothesis);
    if (!links.length) return report($("#problem"), "Select a phrase first.");
  } else if (!both.premise || !both.hypothesis) {
    return report($("#problem"), `For ${label}, select a phrase in each sentence.`);
  }
  const restorers = [premise.take(), hypothesis.take()];
  premise.focus();
  if (!(await add(links))) restorers.forEach((restore) => restore());
}

for (const button of $$(".choices button")) {
  button.onclick = () => markSelection(button.dataset.label);
}
if ($("#suggest")) {
  $("#suggest").onclick = () => bench.ask("suggestions");
  $("#accept-all").onclick = () => bench.pair.suggestions && acceptAll(bench.pair.suggestions);
}
addEventListener("keydown", ({ key }) => {
  if (key === "Escape") for (const sentence of [premise, hypothesis]) sentence.clear();
});
