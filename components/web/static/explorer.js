// The page of `epr serve`: which tab is open, and what its address and history hold.
import { CheckTool, ExplainTool, Tool } from "./tools.js";
import { Trail } from "./trail.js";

const trail = new Trail(() => {
  const forms = tools.map(({ text, displaced }) => ({ text, displaced }));
  return { state: { open: tools.indexOf(opened), forms }, text: opened.text };
});
const tools = [
  new ExplainTool(trail),
  new CheckTool(trail),
  new Tool("conflicts", trail),
  new Tool("compare", trail),
];
let opened = tools[0];

function open(chosen) {
  opened = chosen;
  for (const tool of tools) {
    tool.section.hidden = tool !== chosen;
    tool.tab.ariaSelected = tool === chosen;
  }
}

/** Shows an entry of the history, or else a shared link. The other tabs keep their text. */
function arrive(state) {
  const shared = location.hash.slice(1);
  const linked = tools.find(({ fields }) => new URLSearchParams(shared).has(fields[0].name));
  open(state ? tools[state.open] : (linked ?? opened));
  if (state || linked) opened.fill(state ? state.forms[state.open].text : shared);
  trail.save();
}

for (const tool of tools) {
  tool.tab.onclick = () => {
    if (tool === opened) return;
    trail.step(() => open(tool));
    tool.refresh();
  };
}
addEventListener("popstate", () => arrive(trail.state));

const reloaded = trail.state;
if (reloaded) {
  open(tools[reloaded.open]);
  reloaded.forms.forEach(({ text, displaced }, index) => {
    tools[index].displaced = [...displaced];
    if (tools[index] !== opened) tools[index].fill(text);
  });
}
arrive(reloaded);
