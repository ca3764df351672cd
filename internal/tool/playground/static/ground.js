// Paints what seldom changes, on a canvas of its own.

import { camera } from "./camera.js";
import { Part, world } from "./frame.js";
import { layers } from "./layers.js";
import { arrow, circle, fill, ink, kindInk, polygon, polyline, stroke, teamInk, trace } from "./pen.js";

const canvas = document.getElementById("ground");

// With more objects than these in view, their names would cover each other.
const mostNames = 80;

export const isLink = (work) => work.points.length === 2;

export function paintGround() {
  const pen = camera.begin(canvas);
  trace(pen, world.ground, Part.mesh, 16, () => {
    fill(pen, ink.ground);
    stroke(pen, ink.ground, 1); // closes the seams
  });
  const paint = [...world.level.areas ?? [], ...world.works].filter((work) => work.kind > 0);
  for (const { points, kind } of paint.sort((a, b) => a.kind - b.kind)) {
    // Paint stays off rock. A kind that profile 0 cannot enter has no triangles to lie on.
    pen.globalCompositeOperation = world.level.closed?.includes(kind) ? "source-over" : "source-atop";
    polygon(pen, points);
    fill(pen, kindInk(kind) + "66");
  }
  pen.globalCompositeOperation = "source-over";
  if (layers.mesh.checked) trace(pen, world.ground, Part.mesh, 16, () => stroke(pen, ink.mesh, 1));
  for (const work of world.works) {
    if (work.kind === 0 && !isLink(work)) paintBuilding(pen, work);
  }
  pen.lineCap = "round";
  trace(pen, world.ground, Part.walls, 64, () => stroke(pen, ink.wall, 1.5));
  for (const link of world.works.filter(isLink)) paintLink(pen, link);
  if (layers.objects.checked) paintObjects(pen);
}

function paintObjects(pen) {
  const [[left, top], [right, bottom]] = camera.corners();
  const shown = (world.level.objects ?? []).filter(({ at: [x, y] }) => x > left && x < right && y > top && y < bottom);
  Object.assign(pen, { font: "12px system-ui, sans-serif", textAlign: "center", fillStyle: ink.wall });
  for (const { name, at, points } of shown) {
    if (points.length > 1) polyline(pen, points);
    else circle(pen, at, 3 / camera.scale);
    stroke(pen, ink.wall + "66", 1);
    if (shown.length > mostNames) continue;
    pen.save();
    pen.transform(1 / camera.scale, 0, 0, 1 / camera.scale, ...at);
    pen.fillText(name, 0, points.length > 1 ? 4 : -8);
    pen.restore();
  }
}

// A gate has the colour of its first key's team.
function paintBuilding(pen, { points, keys, gate }) {
  polygon(pen, points);
  fill(pen, keys.length > 0 ? teamInk(keys[0]) + "55" : ink.building);
  if (gate) {
    pen.setLineDash([5 / camera.scale, 4 / camera.scale]);
    stroke(pen, keys.length > 0 ? teamInk(keys[0]) : ink.red, 4);
    pen.setLineDash([]);
  }
}

function paintLink(pen, { points: [from, to], twoWay }) {
  pen.beginPath();
  arrow(pen, from, to, 12);
  if (twoWay) arrow(pen, to, from, 12);
  stroke(pen, ink.pink, 2);
  circle(pen, from, 3 / camera.scale);
  fill(pen, ink.pink);
}
