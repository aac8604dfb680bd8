// Stepping through the turns. Text only ever enters the page through textContent.
const player = document.querySelector(".player");
const game = JSON.parse(player.querySelector("script").textContent);
const slider = player.querySelector("input");
const lastTurn = Math.max(...game.sides.map((side) => side.turns.length - 1));
const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
const TURN_MS = 1500;
const playButton = player.querySelector(".play");
let current = 0;
let timer = null;

const capital = (text) => text[0].toUpperCase() + text.slice(1);

const levelName = (level) => (level ? `the ${game.levels[level]} floor` : game.levels[0]);

function add(parent, tag, className, text = "") {
  const node = Object.assign(document.createElement(tag), { className, textContent: text });
  return parent.appendChild(node);
}

function destination(name) {
  const turns = { first: 0, previous: current - 1, next: current + 1, last: lastTurn };
  const turn = name === "parting" ? game.partsAt : (turns[name] ?? Number(name));
  return Math.max(0, Math.min(lastTurn, turn));
}

function pause() {
  timer = clearInterval(timer);
  playButton.textContent = "Play";
}

function playOrPause() {
  if (timer) return pause();
  playButton.textContent = "Pause";
  const advance = () => {
    show(current === lastTurn ? 0 : current + 1);
    if (current === lastTurn) pause();
  };
  timer = setInterval(advance, TURN_MS);
  advance();
}

function go(number) {
  pause();
  show(number);
}

function show(number) {
  current = slider.value = number;
  player.querySelector("output").value = number ? `Turn ${number} of ${lastTurn}` : "Set-up";
  for (const button of player.querySelectorAll("[data-go]")) {
    button.setAttribute("aria-disabled", destination(button.dataset.go) === number);
  }
  player.querySelectorAll(".side").forEach((panel, index) => {
    const side = game.sides[index];
    const isOver = number >= side.turns.length - 1;
    const turn = isOver ? side.turns.at(-1) : side.turns[number];
    showScores(panel, side, turn);
    showEvents(panel.querySelector(".events"), side, turn, isOver);
    const along = Math.min(1, number / (side.turns.length - 1));
    panel.querySelector(".now")?.setAttribute("d", `M${100 * along} 0V100`);
    offerLevels(panel, side, turn);
    showLevel(panel, side, turn, turn.workingLevel);
  });
}

function showScores(panel, side, turn) {
  panel.querySelector(".scores caption").textContent = side.scoresAre;
  panel.querySelectorAll(".scores tr").forEach((row, index) => {
    row.querySelector(".standing").textContent = turn.standings[index];
    row.querySelector(".tally").textContent = turn.tallies[index];
    row.querySelector(".number").textContent = turn.scores[index] ?? "";
    if (turn.chances) row.querySelector(".chance").textContent = `${Math.round(100 * turn.chances[index])}%`;
  });
}

function showEvents(events, side, turn, isOver) {
  events.replaceChildren();
  add(events, "h4", "", `${turn.title} (${turn.clock} into the game)`);
  for (const line of turn.lines) {
    add(events, "p", "", line.text);
    for (const risk of line.risks) {
      const row = add(events, "div", "risk");
      add(row, "span", "", risk.name);
      add(add(row, "span", "bar"), "span", "").style.width = `${100 * risk.chance}%`;
      add(row, "b", "", risk.text);
    }
  }
  if (isOver) add(events, "p", "ending", side.ending);
}

// The buttons stay in place from turn to turn, so that none loses the keyboard's focus.
function offerLevels(panel, side, turn) {
  const levels = panel.querySelector(".levels");
  game.levels.slice(0, side.outlines.length + 1).forEach((name, level) => {
    const button = levels.children[level] ?? add(levels, "button", "", capital(name));
    const isLaid = level <= turn.supports.length;
    button.setAttribute("aria-disabled", !isLaid);
    button.onclick = isLaid ? () => showLevel(panel, side, turn, level) : null;
  });
}

function showLevel(panel, side, turn, level) {
  panel.querySelectorAll(".levels button").forEach((button, index) => {
    button.setAttribute("aria-pressed", index === level);
  });
  panel.querySelector(".plan figcaption").textContent = `${capital(levelName(level))} from above`;
  panel.querySelector(".margin").textContent = marginText(turn, level);
  drawElevation(panel.querySelector(".elevation svg"), game, side, turn, level);
  drawPlan(panel.querySelector(".plan svg"), game, side, turn, level);
}

function marginText(turn, level) {
  const support = turn.supports[level];
  const isWhereItFell = turn.culprit && level === turn.workingLevel;
  if (!support) return isWhereItFell ? "The move went wrong here, on the top floor." : "This is the top floor.";
  const floor = levelName(level + 1);
  if (support.margin === null) return `${capital(floor)} has no pillar left under it.`;
  const margin = `${Math.abs(support.margin).toFixed(Math.abs(support.margin) < 10 ? 1 : 0)} mm`;
  const tips = `${capital(floor)} tips, as the centre of the weight is ${margin} outside the grey area.`;
  if (!support.stands) return support.margin > -2 ? `${tips} That gap is too small to see here.` : tips;
  if (isWhereItFell) return `${capital(floor)} was balanced on these pillars, but the move knocked it down.`;
  return `${capital(floor)} stands on these pillars, with ${margin} to spare.`;
}

for (const button of player.querySelectorAll("[data-go]")) {
  button.addEventListener("click", () => go(destination(button.dataset.go)));
}
player.querySelectorAll(".plot svg").forEach((plot, index) => {
  plot.addEventListener("click", (event) => {
    const { left, width } = plot.getBoundingClientRect();
    go(destination(Math.round(((event.clientX - left) / width) * (game.sides[index].turns.length - 1))));
  });
});
slider.max = lastTurn;
slider.addEventListener("input", () => go(slider.valueAsNumber));
playButton.addEventListener("click", playOrPause);
// In a report the keys belong to the page, until the game's section has the focus.
player.closest("section, body").addEventListener("keydown", (event) => {
  const isSpace = event.key === " " && !event.target.closest("summary, button:not([data-go])");
  if (player.closest("details:not([open])")) return;
  if (!(isSpace || event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (isSpace) playOrPause();
  else go(destination(KEYS[event.key]));
});
// Some browsers press a focused button when Space comes up.
player.addEventListener("keyup", (event) => {
  if (event.key === " " && event.target.dataset.go) event.preventDefault();
});
// A browser may restore the slider alone, and the labels' size follows the picture's.
for (const name of ["pageshow", "resize"]) addEventListener(name, () => show(current));
let beforePrinting = 0;
addEventListener("beforeprint", () => {
  beforePrinting = current;
  go(lastTurn);
});
addEventListener("afterprint", () => show(beforePrinting));
// A fold has no size until it is opened.
player.closest("details")?.addEventListener("toggle", () => show(current));
// A link that ends in #turn-12 opens at that turn.
show(destination(location.hash.match(/^#turn-(\d+)$/)?.[1] ?? game.partsAt ?? 0));
