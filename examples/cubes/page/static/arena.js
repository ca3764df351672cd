// Draws a frame on the canvas, in world units. All smoothing was done by the presenter.
const palettes = [
  { top: "#ff5d5d", front: "#b02e3a", light: "#ffc2b8", core: "#ffd84d" },
  { top: "#4da3ff", front: "#2559b3", light: "#c2e2ff", core: "#7dffe6" },
];
const floor = "#1b2336";
const margin = 1.5;
const turn = 2 * Math.PI;

export class Arena {
  constructor(canvas, scenery) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
    this.scenery = scenery;
  }

  // On a screen that is tall, the level is given a quarter turn, which puts red at the bottom.
  // Points are turned and the pen is not, so that boxes still stand upright.
  turned([x, y]) {
    return this.upright ? [y, -x] : [x, y];
  }

  toWorld(event) {
    const { x, y } = this.view.inverse().transformPoint({ x: event.offsetX * devicePixelRatio, y: event.offsetY * devicePixelRatio });
    return (this.upright ? [-y, x] : [x, y]).map((n) => Number(n.toFixed(3)));
  }

  draw({ Picture: picture, Team: team }, plan) {
    this.fit();
    this.pen.drawImage(this.backdrop, 0, 0);
    this.pen.setTransform(this.view);
    for (const side of [0, 1]) this.drawBase(side, picture ? picture.Sides[side].Health / this.scenery.BaseHealth : 1, side === team);
    if (!picture) return;
    const placed = (things) => things.map((thing) => ({ ...thing, At: this.turned(thing.At) })).sort((a, b) => a.At[1] - b.At[1]);
    const cubes = placed(picture.Cubes);
    for (const barricade of placed(picture.Barricades)) this.drawBarricade(barricade);
    for (const cube of cubes) this.drawCube(cube);
    for (const cube of cubes) this.drawShotAndHealth(cube);
    for (const blast of placed(picture.Blasts)) this.drawBlast(blast);
    if (plan) this.drawPlan(plan, palettes[team]);
  }

  // Clears the canvas, and after a change of size draws the level again.
  fit() {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight].map((size) => Math.max(Math.round(size * devicePixelRatio), 1));
    if (this.backdrop?.width !== width || this.backdrop.height !== height) {
      Object.assign(this.canvas, { width, height });
      this.upright = height > width;
      const [rooms, doors, walls] = ["Rooms", "Doors", "Walls"].map((part) => this.scenery[part].map((line) => line.map((point) => this.turned(point))));
      Object.assign(this, { ground: pathOf([...rooms, ...doors]), walls: pathOf(walls), bases: this.scenery.Bases.map((point) => this.turned(point)) });
      // The level is symmetric about the origin.
      this.extent = [0, 1].map((axis) => margin + Math.max(...walls.map(([point]) => Math.abs(point[axis]))));
      const scale = Math.min(width / this.extent[0], height / this.extent[1]) / 2;
      this.view = new DOMMatrix([scale, 0, 0, scale, width / 2, height / 2]);
      this.backdrop = new OffscreenCanvas(width, height);
      this.drawLevel(this.backdrop.getContext("2d"));
    }
    this.pen.reset();
  }

  drawLevel(pen) {
    pen.setTransform(this.view);
    Object.assign(pen, { lineCap: "round", lineJoin: "round", lineWidth: 1.1, strokeStyle: "#323e5c", fillStyle: floor });
    pen.stroke(this.walls);
    pen.fill(this.ground);

    pen.save();
    pen.clip(this.ground);
    pen.fillStyle = "#ffffff12";
    for (let x = -Math.ceil(this.extent[0] / 2) * 2; x < this.extent[0]; x += 2) {
      for (let y = -Math.ceil(this.extent[1] / 2) * 2; y < this.extent[1]; y += 2) pen.fillRect(x - 0.07, y - 0.07, 0.14, 0.14);
    }
    this.bases.forEach(([x, y], team) => {
      pen.fillStyle = pen.createRadialGradient(x, y, 0, x, y, 22);
      pen.fillStyle.addColorStop(0, `${palettes[team].top}48`);
      pen.fillStyle.addColorStop(1, `${palettes[team].top}00`);
      pen.fill(this.ground);
      // No barricade may stand within this circle.
      Object.assign(pen, { lineWidth: 0.08, strokeStyle: `${palettes[team].top}70` });
      pen.beginPath();
      pen.arc(x, y, this.scenery.BaseClearance, 0, turn);
      pen.stroke();
    });
    pen.restore();

    Object.assign(pen, { lineWidth: 0.12, strokeStyle: "#6d7fab" });
    pen.stroke(this.walls);
  }

  drawBase(team, health, own) {
    const { pen } = this;
    const [at, radius, colors] = [this.bases[team], this.scenery.BaseRadius, palettes[team]];
    this.ring(at, radius, 0.3, "#00000060");
    this.ring(at, radius, 0.3, colors.top, health);
    for (const [size, lift, color] of [[0.76, -0.2, colors.front], [0.76, 0.15, colors.top], [0.42, 0.15, colors.front], [0.42, 0.4, colors.light]]) {
      const corner = (_, i) => [at[0] + size * radius * Math.cos((i * turn) / 6), at[1] - lift + 0.9 * size * radius * Math.sin((i * turn) / 6)];
      pen.fillStyle = color;
      pen.fill(pathOf([Array.from({ length: 6 }, corner)]));
    }
    if (own) this.label("you", [at[0], at[1] + radius + 0.4], colors.light);
  }

  // Outlines the barricade that a click would place, or says why it would place none.
  drawPlan({ at, objection }, colors) {
    const { pen } = this;
    const [[x, y], side] = [this.turned(at), this.scenery.BarricadeSide];
    if (objection) return this.label(objection, [x, y + side / 2], "#ffb454");
    Object.assign(pen, { lineWidth: 0.1, strokeStyle: colors.light });
    pen.setLineDash([0.4, 0.35]);
    pen.strokeRect(x - side / 2, y - side / 2, side, side);
    pen.setLineDash([]);
  }

  // Writes below a point, at one size on every screen.
  label(text, [x, y], color) {
    const { pen } = this;
    const at = this.view.transformPoint({ x, y });
    pen.save();
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, at.x, at.y);
    Object.assign(pen, { font: "600 13px system-ui, sans-serif", textAlign: "center", textBaseline: "top", lineJoin: "round", lineWidth: 4, strokeStyle: "#0b0f18", fillStyle: color });
    pen.strokeText(text, 0, 0);
    pen.fillText(text, 0, 0);
    pen.restore();
  }

  drawBarricade({ At, Team, Life }) {
    this.pen.globalAlpha = Math.min(0.4 + 4 * Life, 1);
    const top = this.box(At, this.scenery.BarricadeSide / 2, 0.5, "#7c88a3", "#48526b");
    this.ring(top, 0.8, 0.3, "#48526b");
    this.ring(top, 0.8, 0.3, palettes[Team].top, Life);
    this.pen.globalAlpha = 1;
  }

  drawCube({ At, Team, Big, Radius, Opacity }) {
    const { pen } = this;
    pen.globalAlpha = Opacity;
    const [x, y] = this.box(At, Radius, 0.7 * Radius, palettes[Team].top, palettes[Team].front);
    if (Big) {
      pen.fillStyle = palettes[Team].core;
      pen.fillRect(x - Radius / 2, y - Radius / 2, Radius, Radius);
    }
    pen.globalAlpha = 1;
  }

  drawShotAndHealth({ At: [x, y], Team, Big, Radius, Health, Opacity, Hitting }) {
    const { pen } = this;
    if (Hitting) {
      Hitting = this.turned(Hitting);
      Object.assign(pen, { lineWidth: Big ? 0.22 : 0.1, lineCap: "round", strokeStyle: palettes[Team].light });
      pen.stroke(pathOf([[[x, y - Radius / 2], [Hitting[0], Hitting[1] - 0.2]]]));
    }
    if (Health < 1 && Opacity === 1) {
      for (const [share, color] of [[1, "#000000b0"], [Health, Health > 0.4 ? "#6ee7a0" : "#ffb454"]]) {
        pen.fillStyle = color;
        pen.fillRect(x - Radius, y - 1.5 * Radius - 0.3, 2 * Radius * share, 0.16);
      }
    }
  }

  drawBlast({ Name, At, Team, Big, AtBase, Progress }) {
    const { pen } = this;
    const reach = (AtBase ? 3.5 : 1.3) * (Big ? 1.5 : 1) * (1 - (1 - Progress) ** 3);
    pen.globalAlpha = 1 - Progress;
    this.ring(At, reach, (AtBase ? 0.5 : 0.15) * (1 - Progress), AtBase ? "#ffe9b0" : palettes[Team].light);
    pen.fillStyle = palettes[Team].top;
    for (let shard = 0; shard < 8; shard++) {
      const [angle, distance] = [Name + (shard * turn) / 8, reach * (0.7 + (shard % 3) * 0.25)];
      pen.fillRect(At[0] + distance * Math.cos(angle) - 0.12, At[1] + distance * Math.sin(angle) - 0.12, 0.24, 0.24);
    }
    pen.globalAlpha = 1;
  }

  // Draws a box from above and a little in front, and returns the middle of its top.
  box([x, y], half, height, top, front) {
    const { pen } = this;
    const back = y - half + height / 2;
    for (const [color, right, down] of [["#00000050", 0.15, 0.15], [front, 0, 0], [top, 0, -height]]) {
      pen.fillStyle = color;
      pen.fillRect(x - half + right, back + down, 2 * half, 2 * half);
    }
    return [x, y - height / 2];
  }

  // Draws a share of a circle, clockwise from the top.
  ring([x, y], radius, width, color, share = 1) {
    const { pen } = this;
    Object.assign(pen, { lineWidth: width, lineCap: "butt", strokeStyle: color });
    pen.beginPath();
    pen.arc(x, y, radius, -turn / 4, (share - 1 / 4) * turn);
    pen.stroke();
  }
}

function pathOf(lines) {
  const path = new Path2D();
  for (const [first, ...rest] of lines) {
    path.moveTo(...first);
    for (const point of rest) path.lineTo(...point);
  }
  return path;
}
