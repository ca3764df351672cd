// The text round the arena: scores, cooldowns, the banner and the network overlay.
const teams = ["red", "blue"];
const bannerSeconds = 3;

const find = (selector) => document.querySelector(selector);

function write(selector, text) {
  const element = find(selector);
  if (element.textContent !== String(text)) element.textContent = text;
}

export function showBanner(text, team = "") {
  write("#banner", text);
  Object.assign(find("#banner"), { hidden: !text, className: team });
}

export function showPanels(frame, scenery) {
  frame.Sides.forEach((side, team) => {
    const name = teams[team];
    write(`.side.${name} small`, team === frame.Team ? "you" : side.Present ? "" : "away");
    write(`.side.${name} .numbers`, `base ${side.Health} · army ${side.Cubes}`);
    write(`.score.${name}`, side.Score);
    find(`.side.${name} .bar div`).style.width = `${(100 * side.Health) / scenery.BaseHealth}%`;
  });
  const seconds = Math.ceil(frame.Remaining);
  write("#clock", `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  write("#round", `round ${frame.Round}`);
  showActions(frame);
  showOverlay(frame.Status);
  showBanner(...banner(frame));
}

function showActions(frame) {
  const side = frame.Phase === "playing" ? frame.Sides[frame.Team] : { Big: 0, Barricade: 0 };
  find("footer").className = teams[frame.Team] ?? "watching";
  for (const [selector, charge] of [["#big", side.Big], ["#barricade", side.Barricade]]) {
    find(selector).style.setProperty("--charge", `${100 * charge}%`);
    find(selector).classList.toggle("ready", charge >= 1);
  }
  find("#big").disabled = side.Big < 1;
}

function showOverlay(status) {
  const tick = (n) => (n < 0 ? "–" : n);
  write("#tick", tick(status.Tick));
  write("#confirmed", tick(status.Confirmed));
  write("#round-trip", `${Math.round(status.RoundTrip / 1e6)} ms`);
  write("#delay", `${status.Delay} ticks`);
  write("#rollbacks", `${status.Rollbacks}, deepest ${status.Deepest}`);
  write("#hashes", `agree to ${tick(status.Agreed)}${status.Desyncs ? `, ${status.Desyncs} differed` : ""}`);
  find("#hashes").classList.toggle("differed", status.Desyncs > 0);
}

function banner(frame) {
  if (frame.Notice) return [frame.Notice];
  if (frame.Phase === "waiting") return ["Waiting for the other side…"];
  if (frame.Phase === "catching up") return ["Catching up…"];
  if (frame.Round === 1 || frame.Elapsed > bannerSeconds) return [""];
  const winner = teams[frame.LastWinner];
  return [`Round ${frame.Round - 1} ${winner ? `goes to ${winner}` : "is a draw"}`, winner];
}
