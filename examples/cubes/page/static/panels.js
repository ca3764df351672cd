// The text round the arena: scores, cooldowns, notices, a round's result and the network's figures.
const teams = ["red", "blue"];
const refusalMilliseconds = 2000;

export const find = (selector) => document.querySelector(selector);

// Writes only what has changed, so that a screen reader or a selection is not disturbed.
function write(selector, text = "") {
  const element = find(selector);
  if (element.textContent !== String(text)) element.textContent = text;
}

export function showNotice({ Title, Text, Copy = "", Button }) {
  find("#notice").hidden = !Title;
  write("#notice h2", Title);
  write("#notice p", Text);
  write("#notice button", Button);
  if (find("#copy").value !== Copy) find("#copy").value = Copy;
  find("#copy").hidden = !Copy;
}

let refusalTimer;

export function showRefusal(why) {
  write("#refusal", why);
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => write("#refusal"), refusalMilliseconds);
}

export function showPanels(view, scenery) {
  showNotice(view.Notice);
  const { Picture: picture, Team: team } = view;
  if (!picture) return;
  document.body.className = teams[team] ?? "watching";
  picture.Sides.forEach((side, index) => {
    const name = teams[index];
    write(`.side.${name} small`, index === team ? "you" : side.Present || view.Status.Tick < 1 ? "" : "gone");
    write(`.side.${name} .numbers`, `base ${side.Health} · army ${side.Cubes}`);
    write(`.score.${name}`, side.Score);
    find(`.side.${name} .bar div`).style.width = `${(100 * side.Health) / scenery.BaseHealth}%`;
  });
  const seconds = Math.ceil(picture.Remaining);
  write("#clock", `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  write("#round", `round ${picture.Round}`);
  showActions(view.Playing && !picture.Break ? picture.Sides[team] : { Big: 0, Barricade: 0 });
  showResult(picture, team);
  showFigures(view.Status);
}

function showActions(side) {
  for (const [selector, charge] of [["#big", side.Big], ["#barricade", side.Barricade]]) {
    find(selector).style.setProperty("--charge", `${100 * charge}%`);
    find(selector).classList.toggle("ready", charge >= 1);
  }
}

function showResult({ Break, Round, LastWinner, LastHealth }, team) {
  const winner = teams[LastWinner];
  Object.assign(find("#result"), { hidden: !Break, className: winner ?? "" });
  const verdict = !winner ? "A draw in" : !teams[team] ? `${winner} wins` : LastWinner === team ? "You win" : "You lose";
  const fallen = teams.filter((_, index) => LastHealth[index] === 0);
  const how = fallen.length === 2 ? "Both bases fell" : fallen.length ? `The ${fallen[0]} base fell` : `Time ran out with the bases at ${LastHealth.join(" and ")}`;
  write("#result h2", `${verdict} round ${Round - 1}`);
  write("#result p", `${how}. Round ${Round} begins in ${Math.ceil(Break)}.`);
}

function showFigures(status) {
  const tick = (n) => (n < 0 ? "–" : n);
  write("#tick", tick(status.Tick));
  write("#round-trip", `${Math.round(status.RoundTrip / 1e6)} ms`);
  write("#delay", status.Delay);
  write("#rollbacks", status.Rollbacks);
  write("#hashes", `agree to ${tick(status.Agreed)}${status.Desyncs ? `, ${status.Desyncs} differed` : ""}`);
  find("#hashes").classList.toggle("differed", status.Desyncs > 0);
}
