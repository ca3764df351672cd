// What each tool makes of a gesture. Those that change the world send the orders of a scene.
// A gesture has the points from and to, which are the same unless it is a drag, and says if it is by touch, with Shift, or again.

import { camera } from "./camera.js";
import { numberOf, world } from "./frame.js";
import { isLink } from "./ground.js";
import { options, refuse } from "./panels.js";
import { distance, middleOf, select, selected, selectedUnits, teamOf, unitAt, unitsIn, workAt } from "./selection.js";
import { send } from "./socket.js";

// A click builds a square of this many pixels.
const clickedSquare = 36;

const queueButton = document.getElementById("queue");
const isQueueing = (gesture) => gesture.shift || queueButton.ariaPressed === "true";
const round = (n) => Math.round(n * 1000) / 1000;
const give = (...orders) => send({ orders });

// shape is what a drag shows. touchHint replaces hint on a touch screen.
export const tools = {
  select: {
    shape: "box", use: pick,
    hint: "Drag a box to select. Right-click to move, right-drag for a formation.",
    touchHint: "Drag a box to select, then tap the ground to move.",
  },
  move: { shape: "front", hint: "Pick a place, a unit or a building, or drag out a formation's front.", use: (g) => march(g, {}) },
  attack: { shape: "front", hint: "Pick a place. The units fight any other team that they meet on the way.", use: (g) => march(g, { attack: true }) },
  patrol: { shape: "front", hint: "Pick the far end of the patrol. Queue adds more stops.", use: (g) => march(g, { repeat: true }) },
  spawn: {
    hint: "Pick a place for new units, then right-click to send them off.",
    touchHint: "Pick a place for new units, then use Move.",
    use: spawn,
  },
  build: { shape: "box", hint: "Drag out a building.", use: (g) => give({ build: "building", polygon: rectangle(g) }) },
  gate: { shape: "box", hint: "Drag out a gate that only this team passes. Pick a gate to lock or unlock it.", use: gate },
  link: { shape: "arrow", hint: "Drag from one end to the other: a jump, a ladder or a teleporter.", use: link },
  paint: { shape: "box", hint: "Drag out a patch of ground. A unit's profile says how it takes each kind.", use: paint },
  erase: { hint: "Pick a building, a gate, a link or paint to remove.", use: erase },
  pan: { hint: "Drag to move the view, and turn the wheel to zoom.", touchHint: "Drag to move the view, and pinch to zoom.", use() {} },
};

export let tool = tools.select;

export function takeTool(name) {
  tool = tools[name];
  document.getElementById("map").dataset.using = name;
  document.getElementById("hint").textContent = (matchMedia("(pointer: coarse)").matches && tool.touchHint) || tool.hint;
  for (const button of document.querySelectorAll("[data-tool]")) button.ariaPressed = button.dataset.tool === name;
  for (const label of document.querySelectorAll("[data-for]")) label.hidden = !label.dataset.for.split(" ").includes(name);
}

function pick(gesture) {
  const unit = unitAt(gesture.to, gesture.touch ? 12 : 4);
  if (gesture.drag) select(unitsIn(gesture.from, gesture.to), gesture.shift);
  else if (unit !== undefined) select(gesture.again ? teamOf(unit) : [unit], gesture.shift);
  else if (gesture.touch && selectedUnits().length > 0) march(gesture, {});
  else select([], gesture.shift);
}

// frontOf returns the middle of a dragged line, and the direction square to it that leads away from the selected units.
export function frontOf({ from, to }) {
  const middle = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], [x, y] = middleOf(selectedUnits());
  const facing = Math.atan2(to[1] - from[1], to[0] - from[0]) + Math.PI / 2;
  const away = Math.cos(facing) * (middle[0] - x) + Math.sin(facing) * (middle[1] - y) >= 0;
  return { middle, facing: away ? facing : facing - Math.PI };
}

function march(gesture, manner) {
  const units = selectedUnits(), queue = isQueueing(gesture);
  const order = { units: units.map(numberOf), move: gesture.to, queue, together: options.together.checked, ...manner };
  const target = manner.attack || manner.repeat || gesture.drag ? undefined : targetAt(gesture.to);
  if (target) {
    order.move = target;
  } else if (gesture.drag) {
    const { middle, facing } = frontOf(gesture);
    Object.assign(order, { move: middle.map(round), facing: round(facing * 180 / Math.PI), width: round(distance(gesture.from, gesture.to)) });
    order.formation = options.formation.value || "line";
  } else {
    order.formation = options.formation.value || undefined;
  }
  if (manner.repeat && !queue) give(order, { ...order, move: middleOf(units).map(round), facing: undefined, queue: true });
  else give(order);
  if (!queue) takeTool("select");
}

function targetAt(point) {
  const unit = unitAt(point, 0), work = workAt(point);
  if (unit !== undefined && !selected.has(numberOf(unit))) return { unit: numberOf(unit) };
  if (work?.kind === 0 && !work.gate && !isLink(work)) return { building: work.name };
}

function rectangle({ from, to, drag }) {
  const half = drag ? 0 : clickedSquare / 2 / camera.scale;
  const [x0, y0] = from.map((n) => round(n - half)), [x1, y1] = to.map((n) => round(n + half));
  return [[x0, y0], [x1, y0], [x1, y1], [x0, y1]];
}

function spawn({ to }) {
  const [count, radius, speed, team, profile] = ["count", "radius", "speed", "team", "profile"].map((name) => Number(options[name].value));
  const group = { name: "squad", radius, speed, team, profile, keys: [team], flying: options.flying.checked, at: [to] };
  send({ orders: [{ spawn: group }], count: Math.round(count) });
}

function gate(gesture) {
  const work = workAt(gesture.to), keys = [Number(options.team.value)];
  if (gesture.drag || !work?.gate) give({ build: "gate", polygon: rectangle(gesture), keys });
  else give({ set_keys: work.name, keys: work.keys.length > 0 ? [] : keys });
}

function link({ from, to, drag }) {
  if (drag) give({ link: "link", ends: [from, to], two_way: options.twoWay.checked, duration: Number(options.duration.value) });
  else refuse("a link is dragged from one end to the other");
}

function paint(gesture) {
  if (options.kind.value) give({ build: options.kind.value, polygon: rectangle(gesture), kind: options.kind.value });
  else refuse('this scene names no "kinds" of ground to paint with');
}

function erase({ to }) {
  const work = workAt(to);
  if (work) give({ demolish: work.name });
  else refuse("nothing has been built or painted here, and the level's own ground changes only in its file");
}

for (const button of document.querySelectorAll("[data-tool]")) {
  button.onclick = () => {
    if (tool === tools.select && button.dataset.tool === "select") select([]);
    takeTool(button.dataset.tool);
  };
}
for (const button of document.querySelectorAll("[data-command]")) {
  button.onclick = () => give({ units: selectedUnits().map(numberOf), [button.dataset.command]: true });
}
queueButton.onclick = () => queueButton.ariaPressed = queueButton.ariaPressed !== "true";
