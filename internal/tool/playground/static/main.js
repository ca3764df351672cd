// Joins the page's parts: frames come in and are shown, and what the page wants to see goes back.

import { camera } from "./camera.js";
import { showClock } from "./clock.js";
import { absorb, world } from "./frame.js";
import { paintGround } from "./ground.js";
import { showInspector } from "./inspector.js";
import "./keys.js";
import { layers, wantedParts } from "./layers.js";
import { paintMap } from "./map.js";
import { showLevel, showMessages, showOffline, suggestUnits } from "./panels.js";
import "./pointer.js";
import { selected, selectNumbers } from "./selection.js";
import { connect, requestFrame, send } from "./socket.js";
import { takeTool } from "./tools.js";

let fresh = false, title, sentView = "", sentSelection, paintedView = "";

function onFrame(buffer) {
  const header = absorb(buffer);
  if (header.level) {
    showLevel(header.level);
    if (title !== header.level.title) {
      title = header.level.title;
      camera.fit();
      suggestUnits(header.level);
      takeTool(world.units.length > 0 ? "select" : "spawn");
    }
  }
  if (header.spawned) selectNumbers(header.spawned);
  showMessages(header);
  fresh = true;
}

function onConnection(online) {
  showOffline(!online);
  sentView = "";
}

function sendView() {
  const view = { parts: wantedParts(), sight: Number(layers.eyes.value) };
  if (layers.field.checked) [view.min, view.max] = camera.corners();
  const text = JSON.stringify(view);
  if (text !== sentView || selected !== sentSelection) {
    [sentView, sentSelection] = [text, selected];
    send({ view: { ...view, selected: [...selected] } });
  }
}

function paint(now) {
  requestAnimationFrame(paint);
  if (!world.level) return;
  sendView();
  if (fresh) {
    fresh = false;
    requestFrame();
    showClock();
    showInspector();
  }
  const view = [camera.x, camera.y, camera.scale, camera.width, camera.height, layers.mesh.checked, layers.objects.checked, world.grounds].join();
  if (view !== paintedView) paintGround();
  paintedView = view;
  paintMap(now);
}

connect(onFrame, onConnection);
requestAnimationFrame(paint);
