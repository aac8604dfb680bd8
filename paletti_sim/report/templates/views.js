// The two pictures of a turn. Lengths are in millimetres; y runs up the page, unlike SVG's.
const PADDING = 8;
const SMALLEST_PIXELS = 11;

function draw(svg, tag, attributes, text = "") {
  const node = document.createElementNS(svg.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  svg.append(node);
}

function clear(svg, box, description) {
  svg.replaceChildren();
  svg.setAttribute("viewBox", box.join(" "));
  svg.setAttribute("aria-label", description);
}

// The size of text, in the picture's units, that is still legible on the screen.
function legible(svg, width, height) {
  const room = svg.getBoundingClientRect();
  return Math.max(12, SMALLEST_PIXELS / Math.min(room.width / width, room.height / height) || 0);
}

const corners = (points) => points.map(([x, y]) => `${x},${-y}`).join(" ");
const dress = (pillar, placed) => `piece seat-${pillar.owner}${placed.handled ? " handled" : ""}`;

function drawElevation(svg, game, side, turn, level) {
  const { pillarHeight, floorThickness } = side;
  const surface = (each) => -each * (pillarHeight + floorThickness);
  const half = game.reach + PADDING;
  const top = turn.supports.length;
  const headroom = game.height + 3 * PADDING;
  const height = headroom + floorThickness + 2 * PADDING;
  // The labels take five letters' room, which itself depends on their size.
  let size = 12;
  for (let pass = 0; pass < 6; pass++) size = Math.min(40, legible(svg, 2 * half + 5 * size, height));
  const box = [-half, -headroom, 2 * half + 5 * size, height];
  clear(svg, box, `The tower from the side, up to ${game.levels[top]}`);

  const upright = (placed) => {
    const { radius } = side.pillars[placed.id];
    const y = surface(placed.level) - (1 + (placed.tier ?? 0)) * pillarHeight;
    return { x: placed.x - radius, y, width: 2 * radius, height: pillarHeight };
  };
  if (turn.culprit) {
    const band = { x: 2 - half, y: surface(turn.workingLevel) - pillarHeight, width: 2 * half - 6, height: pillarHeight };
    draw(svg, "rect", { ...band, class: "fallen" });
  }
  // From the back to the front, except that the pillar just handled comes forward with its stack.
  for (const placed of [...turn.pillars].sort((a, b) => a.forward - b.forward || b.y - a.y)) {
    const pillar = side.pillars[placed.id];
    const shape = upright(placed);
    const y = shape.y + pillarHeight * (0.5 - (0.4 * placed.y) / game.reach);
    draw(svg, "rect", { ...shape, class: dress(pillar, placed) });
    draw(svg, "text", { x: placed.x, y, "font-size": size }, pillar.owner ?? "N");
    if (placed.locked) {
      const frame = { x: shape.x - 2, y: y - 8, width: shape.width + 4, height: 16 };
      draw(svg, "rect", { ...frame, class: "lock" });
    }
    if (placed.barred) drawCross(svg, placed.x, y, pillar.radius + 2);
  }
  for (const placed of turn.vacated) draw(svg, "rect", { ...upright(placed), class: "vacated" });

  for (let each = 0; each <= top; each++) {
    const xs = each ? side.outlines[each - 1].map(([x]) => x) : [-side.baseRadius, side.baseRadius];
    const x = Math.min(...xs);
    const y = surface(each);
    const slab = { x, y, width: Math.max(...xs) - x, height: floorThickness };
    draw(svg, "rect", { ...slab, class: `piece level-${each}` });
    const label = { x: half, "font-size": size, class: `label${each === level ? " working" : ""}` };
    draw(svg, "text", { ...label, y: y + floorThickness / 2 }, game.levels[each]);
  }
  if (turn.culprit) {
    const banner = { x: 0, y: -game.height - 1.5 * PADDING, "font-size": size, class: "fall" };
    draw(svg, "text", banner, "The box shows where the fall began");
  }
}

function drawPlan(svg, game, side, turn, level) {
  const half = game.reach + PADDING;
  const description = `The pillars on ${game.levels[level]}, from above`;
  clear(svg, [-half, -half, 2 * half, 2 * half], description);
  const size = Math.min(24, legible(svg, 2 * half, 2 * half));
  const ground = { class: `ground level-${level}` };
  if (level) draw(svg, "polygon", { ...ground, points: corners(side.outlines[level - 1]) });
  else draw(svg, "circle", { ...ground, r: side.baseRadius });

  const support = turn.supports[level];
  if (support) {
    draw(svg, "polygon", { class: "hull", points: corners(support.hull) });
    draw(svg, "polygon", { class: "above", points: corners(side.outlines[level]) });
  }
  const here = (all) => all.filter((placed) => placed.level === level);
  for (const placed of here(turn.vacated)) drawPillar(svg, side, placed, "vacated");
  for (const placed of here(turn.pillars).sort((a, b) => a.tier - b.tier)) {
    const pillar = side.pillars[placed.id];
    drawPillar(svg, side, placed, dress(pillar, placed));
    if (placed.covered) continue; // The pillar on top names it.
    draw(svg, "text", { x: placed.x, y: -placed.y, "font-size": size }, pillar.owner ?? "N");
    if (placed.barred) drawCross(svg, placed.x, -placed.y, pillar.radius + 2);
    if (placed.under.length) {
      const y = -placed.y + pillar.radius + 0.7 * size;
      const names = placed.under.map((id) => side.pillars[id].owner ?? "N").join(", ");
      draw(svg, "text", { x: placed.x, y, "font-size": size, class: "stack" }, `on ${names}`);
    }
    if (placed.locked) {
      const out = pillar.radius + 2;
      const frame = { x: placed.x - out, y: -placed.y - out, width: 2 * out, height: 2 * out };
      draw(svg, "rect", { ...frame, class: "lock" });
    }
  }
  if (support) {
    const [cx, y] = support.centre;
    draw(svg, "circle", { class: "centre", cx, cy: -y, r: 4 });
    draw(svg, "path", { d: `M${cx} ${-y}h4a4 4 0 0 1-4 4v-8a4 4 0 0 0-4 4z` });
  }
}

function drawCross(svg, x, y, out) {
  const d = `M${x - out} ${y - out}L${x + out} ${y + out}M${x - out} ${y + out}L${x + out} ${y - out}`;
  draw(svg, "path", { d, class: "cross" });
}

// A hexagonal pillar is drawn as the disc that the statics take it for.
function drawPillar(svg, side, placed, look) {
  const { radius } = side.pillars[placed.id];
  draw(svg, "circle", { class: look, cx: placed.x, cy: -placed.y, r: radius });
}
