// Tells about the selection: all about one unit, and the states of many.

import { states, Unit, world } from "./frame.js";
import { element } from "./panels.js";
import { selectedUnits } from "./selection.js";

const [inspector, summary, facts, orders] = ["inspector", "selection", "facts", "orders"].map((id) => document.getElementById(id));

let shown = "";

function describe(units) {
  const { unit } = world.header;
  if (unit) return { title: `Unit ${unit.number}`, pairs: unit.facts, list: unit.orders ?? [] };
  const counts = states.map(() => 0);
  for (const at of units) counts[world.units[at + Unit.state]]++;
  return { title: `${units.length.toLocaleString("en")} selected`, pairs: states.map((state, i) => [state, counts[i].toLocaleString("en")]).filter((_, i) => counts[i] > 0), list: [] };
}

export function showInspector() {
  const units = selectedUnits(), told = describe(units), text = JSON.stringify(told);
  inspector.hidden = units.length === 0;
  if (text === shown) return;
  shown = text;
  if (summary.textContent !== told.title) summary.textContent = told.title;
  facts.replaceChildren(...told.pairs.flatMap(([label, value]) => [element("dt", label), element("dd", value)]));
  orders.replaceChildren(...told.list.map((order) => element("li", order)));
}
