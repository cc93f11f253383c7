import { $, element, report } from "./common.js";
import { Workbench } from "./workbench.js";

const words = (name) => name.replaceAll("_", " ");

const bench = new Workbench({
  open({ premise, hypothesis, given, finding, suspicion_text, view }) {
    $("#premise").textContent = premise;
    $("#hypothesis").textContent = hypothesis;
    const details = [words(finding), `suspicion ${suspicion_text}`].filter(Boolean);
    $("#given").replaceChildren(
      "The file says ",
      element("span", { className: `epr-badge epr-${given}` }, words(given)),
      element("span", { className: "hint" }, details.join(", ")),
    );
    $("#view").innerHTML = view;
  },

  focus: () => $("#place").focus({ preventScroll: true }),

  draw({ given, others, answer, dispute }) {
    const disputed = `Disputed (${dispute}). The label stays as it is until all agree.`;
    report($("#dispute"), dispute ? disputed : "");
    const choice = (text, key, decision, label) => {
      const button = element(
        "button",
        {
          className: label ? `epr-${label}` : "",
          ariaPressed: answer?.decision === decision && answer.label === label,
          ariaDisabled: bench.unread,
          onclick: () => bench.change(() => ({ decision, label }), { advance: true }),
        },
        `${text} `,
        element("kbd", {}, key.toUpperCase()),
      );
      button.dataset.key = key;
      return button;
    };
    $("#decisions").replaceChildren(
      choice(`Keep ${words(given)}`, "k", "keep"),
      ...others.map((label) => choice(`Relabel as ${words(label)}`, label[0], "relabel", label)),
      choice("Ambiguous", "a", "ambiguous"),
    );
  },
});
