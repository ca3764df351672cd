// For each frame that the screen shows, sends the game the player's input and draws its answer.
import { Arena } from "./arena.js";
import { start } from "./game.js";
import { find, showNotice, showPanels, showRefusal } from "./panels.js";

// A request may fail now and then. Only so many in a row are worth a word, and none is final.
const patience = 3;
const retryMilliseconds = 400;

const canvas = find("#arena");
const rules = find("#rules");
let arena;
let input = {};
let pointer = null;
let begun = false;

find("#big").onclick = () => (input.Big = true);
find("#notice button").onclick = () => (input.Play = true);
find("#help").onclick = () => rules.showModal();
find("#copy").onfocus = (event) => event.target.select();
rules.onclose = () => {
  input.Play = !begun;
  document.activeElement.blur();
};
canvas.onclick = (event) => (input.Barricade = arena?.toWorld(event));
canvas.onpointermove = (event) => (pointer = event.pointerType === "touch" ? null : arena?.toWorld(event));
canvas.onpointerleave = () => (pointer = null);
addEventListener("keydown", (event) => {
  if (event.code === "Space" && !event.target.closest("dialog, #notice, #help")) {
    event.preventDefault();
    input.Big ||= !event.repeat;
  }
});

async function play(game) {
  input.Play ||= game.returning;
  for (let failures = 0; ; await new Promise(requestAnimationFrame)) {
    const sent = { ...input, Pointer: pointer, Scenery: !arena };
    input = {};
    const view = await game.ask(JSON.stringify(sent)).then(JSON.parse).catch(() => null);
    if (view) {
      failures = 0;
      show(view, sent);
      continue;
    }
    input.Play ||= sent.Play;
    if (++failures >= patience) showNotice({ Title: "The game is not answering", Text: "If it has been closed, start it again and open the address that it prints." });
    await new Promise((resolve) => setTimeout(resolve, retryMilliseconds));
  }
}

function show(view, sent) {
  if (!arena) {
    arena = new Arena(canvas, view.Scenery);
    if (view.Begun) rules.close();
  }
  begun = view.Begun;
  Object.assign(find("#play"), { disabled: false, textContent: begun ? "Back to the match" : "Play" });
  if (view.Refusal) showRefusal(view.Refusal);
  arena.draw(view, view.Playing && sent.Pointer && { at: sent.Pointer, objection: view.Objection });
  showPanels(view, arena.scenery);
}

rules.showModal();
start().then(play, (error) => {
  rules.close();
  showNotice({ Title: "The game cannot start", Text: error.message });
});
