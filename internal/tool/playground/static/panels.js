// Messages, and the choices that depend on the level. All that comes from a file is set as text.

import { layers } from "./layers.js";
import { teamNames } from "./pen.js";

const [toast, broken, offline, form] = ["toast", "broken", "offline", "options"].map((id) => document.getElementById(id));
const toastMilliseconds = 6000;

export const options = form.elements;

export const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

let toastTimer;

export function tell(text, className = "") {
  Object.assign(toast, { textContent: text, className, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.hidden = true, toastMilliseconds);
}

export const refuse = (reason) => tell(`Refused: ${reason}.`, "refusal");

export function showMessages(header) {
  if (header.notice) tell(header.notice);
  if (header.refusal) refuse(header.refusal);
  broken.hidden = !header.broken;
  const text = `${header.broken}\nThe last good level stays until the file is mended.`;
  if (broken.textContent !== text) broken.textContent = text;
}

export const showOffline = (lost) => offline.hidden = !lost;

// offer keeps the choice, if that is still among them.
function offer(select, labels, valueOf = (label, i) => i) {
  const chosen = select.value;
  select.replaceChildren(...labels.map((label, i) => new Option(label, valueOf(label, i), false, String(valueOf(label, i)) === chosen)));
}

export function showLevel({ title, profiles, kinds = [], notes = [] }) {
  document.title = `${title} · fixnav`;
  document.getElementById("title").textContent = title;
  document.getElementById("notes").replaceChildren(...notes.map((note) => element("li", note)));
  offer(options.profile, profiles);
  offer(layers.eyes, profiles);
  offer(options.kind, kinds.slice(1), (name) => name);
}

// suggestUnits offers units that pass a door of one tile, or smaller ones if a squad of those would fill the level.
export function suggestUnits({ bounds: [[left, top], [right, bottom]] }) {
  const radius = Math.min(0.4, Number((Math.sqrt((right - left) * (bottom - top)) / 40).toPrecision(1)));
  options.radius.value = radius;
  options.speed.value = Number((15 * radius).toPrecision(2));
}

offer(options.team, Array.from({ length: 16 }, (_, team) => `${team}: ${teamNames[team % teamNames.length]}`));
form.onsubmit = (event) => event.preventDefault();
