// The colours, which are those of navviz's pictures, and the strokes that both canvases use.

import { camera } from "./camera.js";
import { eachShape } from "./frame.js";

export const ink = {
  paper: "#0d1117", ground: "#232c3b", mesh: "#46556d", wall: "#a9b8cf", building: "#566278",
  white: "#f2f5f9", yellow: "#f0e442", green: "#00b585", pink: "#cc79a7", red: "#e8590c",
};

const teamInks = ["#56b4e9", "#e69f00", ink.green, ink.pink, ink.yellow, ink.red, "#4a7fe0", ink.white];
export const teamNames = ["sky", "orange", "green", "pink", "yellow", "red", "blue", "white"];
export const teamInk = (team) => teamInks[team % teamInks.length];

const kindInks = ["#b08a3c", "#4a7fe0", "#a5afbd", ink.green, ink.pink, ink.red, ink.yellow];
export const kindInk = (kind) => kindInks[(kind - 1) % kindInks.length];

export function stroke(pen, colour, pixels) {
  pen.strokeStyle = colour;
  pen.lineWidth = pixels / camera.scale;
  pen.stroke();
}

export function fill(pen, colour) {
  pen.fillStyle = colour;
  pen.fill();
}

export function polyline(pen, points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

export function polygon(pen, points) {
  polyline(pen, [...points, points[0]]);
}

export function circle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

// arrow adds to the path. Its head is some pixels long.
export function arrow(pen, [x0, y0], [x1, y1], pixels) {
  const heading = Math.atan2(y1 - y0, x1 - x0), size = pixels / camera.scale;
  pen.moveTo(x0, y0);
  pen.lineTo(x1, y1);
  for (const side of [-0.5, 0.5]) {
    pen.moveTo(x1, y1);
    pen.lineTo(x1 - size * Math.cos(heading + side), y1 - size * Math.sin(heading + side));
  }
}

// trace makes paths of those of a part's lines or polygons that may be in view, and finishes each.
// A canvas draws many short paths far faster than one that is long, so a path ends after some shapes.
export function trace(pen, sheet, part, shapesInPath, finish) {
  const [[left, top], [right, bottom]] = camera.corners();
  let count = 0;
  pen.beginPath();
  eachShape(sheet, part, (start, end) => {
    let outside = 15;
    for (let i = start; i < end && outside; i += 2) {
      outside &= (sheet[i] < left) | (sheet[i] > right) << 1 | (sheet[i + 1] < top) << 2 | (sheet[i + 1] > bottom) << 3;
    }
    if (outside) return;
    pen.moveTo(sheet[start], sheet[start + 1]);
    for (let i = start + 2; i < end; i += 2) pen.lineTo(sheet[i], sheet[i + 1]);
    if (end - start > 4) pen.lineTo(sheet[start], sheet[start + 1]);
    if (++count % shapesInPath === 0) {
      finish();
      pen.beginPath();
    }
  });
  finish();
}
