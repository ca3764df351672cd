// Paints the units, in as much detail as their size on the screen allows.

import { camera } from "./camera.js";
import { findUnits, states, Unit, world } from "./frame.js";
import { ink, stroke, teamInk } from "./pen.js";
import { selected } from "./selection.js";

// Below these radii in pixels, a unit is no smaller, is a square, turns white in place of a ring, and has no mark.
const leastRadius = 1, roundRadius = 1.5, ringedRadius = 2.5, markedRadius = 4;
// A mark costs twice what a disc does, and a disc five times a square. With more units in view than these, they go without.
const mostMarked = 1500, mostRound = 4000;

export function paintUnits(pen, now) {
  const { units, header, level } = world;
  const behind = header.paused ? 0 : Math.max(1 - (now - world.steppedAt) * level.tickRate * header.speed / 1000, 0);
  const [[left, top], [right, bottom]] = camera.corners();
  const shown = findUnits((at) => {
    const x = units[at + Unit.x], y = units[at + Unit.y], radius = units[at + Unit.radius];
    return x + radius > left && x - radius < right && y + radius > top && y - radius < bottom;
  });
  for (const flying of [0, 1]) {
    let colour;
    for (const at of shown) {
      if (units[at + Unit.flying] !== flying) continue;
      const x = units[at + Unit.x] + behind * (units[at + Unit.lastX] - units[at + Unit.x]);
      const y = units[at + Unit.y] + behind * (units[at + Unit.lastY] - units[at + Unit.y]);
      const radius = Math.max(units[at + Unit.radius], leastRadius / camera.scale), pixels = radius * camera.scale;
      const isDetailed = pixels >= ringedRadius && shown.length <= mostMarked;
      const isSelected = selected.has(units[at + Unit.number]);
      const wanted = isSelected && !isDetailed ? ink.white : teamInk(units[at + Unit.team]);
      if (wanted !== colour) pen.fillStyle = colour = wanted;
      if (pixels < roundRadius || shown.length > mostRound) {
        pen.fillRect(x - 0.85 * radius, y - 0.85 * radius, 1.7 * radius, 1.7 * radius);
        continue;
      }
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.fill();
      if (isDetailed && isSelected) stroke(pen, ink.white, Math.min(pixels / 3, 2));
      if (isDetailed && pixels >= markedRadius) mark(pen, x, y, radius, states[units[at + Unit.state]], units[at + Unit.facing]);
    }
  }
}

function mark(pen, x, y, radius, state, facing) {
  const half = 0.4 * radius, width = Math.max(radius * camera.scale / 5, 1.2);
  pen.beginPath();
  if (state === "arrived") {
    pen.arc(x, y, radius / 8, 0, 2 * Math.PI);
  } else if (state === "holding") {
    pen.rect(x - half, y - half, 2 * half, 2 * half);
  } else if (state === "blocked") {
    for (const side of [-half, half]) {
      pen.moveTo(x - half, y - side);
      pen.lineTo(x + half, y + side);
    }
  }
  if (state === "idle" || state === "moving" || state === "arrived") {
    pen.moveTo(x, y);
    pen.lineTo(x + radius * Math.cos(facing), y + radius * Math.sin(facing));
  }
  stroke(pen, ink.paper, width);
}
