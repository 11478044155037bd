// The arcs of a polar map's rim, and their names. Arcs may be unequal, and each name stands where its rows lie.

const TURN = 2 * Math.PI;
const LEADER = 12;
const LEVEL_SPACING = 0.3; // radians
const MOST_SHIFT = 0.25; // a name that moved further would seem to be another arc's
const turnBetween = (from, to) => to - from - TURN * Math.floor((to - from) / TURN);
const featureName = ([name, isInverted]) => (isInverted ? `low ${name}` : name);
const arcs = (layout.arcs ?? []).map(([start, end, middle, first, second]) => ({
  start,
  end,
  middle,
  name: featureName(first),
  second: second && featureName(second),
  isInverted: first[1] || Boolean(second?.[1]),
}));
const arcAt = (angle) => arcs.find(({ start, end }) => turnBetween(start, angle) <= end - start + 1e-6);
const closestNames = arcs.reduce(
  (least, { middle }, at) => Math.min(least, turnBetween(arcs.at(at - 1).middle, middle) || TURN),
  TURN,
);

// In rings, and just past the rows: those that the map was trained on, and all of them.
const trainedRim = 1.03 * layout.rings;
const rimRings = placedRows.reduce((most, { x, y }) => Math.max(most, 1.02 * Math.hypot(x, y)), trainedRim);
const rimPixels = () => rimRings * frame.scaleX * state.view.zoom;
let isTooTightForLevel = false; // found out by writing them
let rimNames; // how the names stand at zoom 1, and the width that each may take

// Level beside the rim where there is room; else along it; else, for many sectors, like spokes.
// Returns the margins that they need.
function chooseRimNames() {
  setFont(600);
  const widths = arcs.map(({ name, second }) => Math.max(textWidth(name), textWidth(second ?? "")) + 2);
  const longest = Math.max(...widths);
  const radius = Math.min(frame.width, frame.height) / 2;
  if (arcs.length <= 14 && frame.width >= 600 && canSpread(LEVEL_SPACING) && !isTooTightForLevel) {
    rimNames = { stance: "level", width: Math.min(longest, Math.max(150, frame.width / 2 - radius + 20)) };
    const gap = 12 + (closestNames < LEVEL_SPACING ? LEADER : 0);
    const radii = spreadAngles(arcs, LEVEL_SPACING).map(
      (angle, at) => (frame.width / 2 - Math.min(widths[at], rimNames.width)) / Math.abs(Math.cos(angle)),
    );
    const lines = Math.ceil(longest / rimNames.width) + arcs.some(({ second }) => second);
    return [Math.max(frame.width / 2 - Math.min(...radii), 0) + gap, Math.min(lines, 3) * LINE_HEIGHT + gap];
  }
  const along = Math.min(closestNames, 1.3) * (radius - 36) - 8;
  const spoke = Math.min(longest, 0.38 * radius);
  if (along >= spoke) {
    rimNames = { stance: "along", width: along };
    return [2 * LINE_HEIGHT + 8, 2 * LINE_HEIGHT + 8];
  }
  rimNames = { stance: "spoke", width: spoke };
  const margin = rimNames.width + 8 + (closestNames < 0.99 * (TURN / arcs.length) ? LEADER : 0);
  return [margin, margin];
}

// Angles at least `spacing` apart, near the arcs' middles: the mean of pushing them each way round.
function spreadAngles(some, spacing) {
  const last = some.length - 1;
  const on = some.map(({ middle }) => some[0].middle + turnBetween(some[0].middle, middle));
  const back = [...on];
  for (let step = 1; step < 2 * some.length; step++) {
    const at = step % some.length;
    on[at] = Math.max(on[at], (at ? on[at - 1] : on[last] - TURN) + spacing);
    back[last - at] = Math.min(back[last - at], (at ? back[last - at + 1] : back[0] + TURN) - spacing);
  }
  return on.map((angle, at) => (angle + back[at]) / 2);
}

const shiftOf = ({ middle }, angle) => turnBetween(middle, angle + Math.PI) - Math.PI;
const canSpread = (spacing) =>
  spacing * arcs.length <= TURN &&
  spreadAngles(arcs, spacing).every((angle, at) => Math.abs(shiftOf(arcs[at], angle)) <= MOST_SHIFT);

// A second name takes the last line, in grey, unless there is only one.
function labelOf({ name, second }, width, most) {
  const under = second && most > 1 ? [shortened(second, width)] : [];
  const lines = linesOfName(name, width, most - under.length);
  return { lines: [...lines, ...under], colours: [...lines.map(() => theme.ink), theme.muted] };
}

// At the rim, or where the sector leaves the canvas if the rim is out of view.
function placeLevel({ lines, colours }, angle, avoided, lead = 0) {
  const [width, height] = blockSize(lines);
  const [right, down] = [Math.cos(angle), -Math.sin(angle)];
  const x = pixelX(0) + (width / 2) * clamp(3 * right, -1, 1);
  const y = pixelY(0) + (height / 2) * down;
  const exit = (from, along, size, span) =>
    Math.abs(along) < 1e-9 ? Infinity : ((along > 0 ? span - size / 2 - 2 : size / 2 + 2) - from) / along;
  const reach = Math.min(
    rimPixels() + 6 + lead,
    exit(x, right, width, frame.width),
    exit(y, down, height, frame.height),
  );
  return reach > 40 && writeIfFree(lines, x + reach * right, y + reach * down, colours, avoided);
}

// Once zoomed in, a name stands among the markers, and moves within its arc to keep off them.
function writeWithinArc(arc) {
  const { start, end, middle } = arc;
  const label = labelOf(arc, Math.min(150, frame.width / 3), 3);
  const angles = [0, 0.1, -0.1, 0.2, -0.2, 0.3, -0.3].map((shift) =>
    clamp(middle + shift * (end - start), start, end),
  );
  return [TEXT | MARKER, TEXT].some((avoided) => angles.some((at) => placeLevel(label, at, avoided)));
}

const writeLevel = (arc, angle, lead) =>
  [3, 2, 1].some((most) => placeLevel(labelOf(arc, rimNames.width, most), angle, TEXT, lead));

const spokeSpacing = (lines) => (lines * LINE_HEIGHT - 1) / rimPixels();

// A level goes under its column's name, if the two need a line each.
function linesOfName(name, width, most) {
  const parts = most > 1 && textWidth(name) > width && name.match(/^(.+?:) (.+)$/su);
  return parts ? parts.slice(1).map((part) => shortened(part, width)) : wrapped(name, width, most);
}

function writeTurned(arc, angle, lead) {
  const isSpoke = rimNames.stance === "spoke";
  const toEdge =
    Math.min(frame.width / Math.abs(Math.cos(angle)), frame.height / Math.abs(Math.sin(angle))) / 2;
  const width = isSpoke
    ? clamp(toEdge - rimPixels() - lead - LINE_HEIGHT, rimNames.width, 200)
    : rimNames.width;
  const { lines, colours } = labelOf(arc, width, rimNames.lines);
  const reach = rimPixels() + 4 + lead + blockSize(lines)[isSpoke ? 0 : 1] / 2;
  const turn = isSpoke ? -angle : Math.PI / 2 - angle;
  pen.save();
  pen.translate(pixelX(0) + reach * Math.cos(angle), pixelY(0) - reach * Math.sin(angle));
  pen.rotate(Math.cos(turn) < -1e-9 ? turn + Math.PI : turn);
  writeLines(lines, 0, 0, colours);
  pen.restore();
}

const isTurned = () => state.view.zoom === 1 && rimNames.stance !== "level";

// All of them if there is room, and otherwise the fullest that keep clear of each other.
function namedArcs() {
  if (!isTurned() || rimNames.stance === "along" || canSpread(spokeSpacing(1))) return arcs;
  const loads = groupBy(placedRows.slice(0, 2000), (row) => arcAt(Math.atan2(row.y, row.x)));
  const isApart = (a, b) => Math.cos(a.middle - b.middle) < Math.cos(spokeSpacing(1));
  const named = [];
  for (const arc of leastBy(arcs, (some) => -(loads.get(some)?.length ?? 0), Infinity))
    if (named.every((other) => isApart(arc, other))) named.push(arc);
  return arcs.filter((arc) => named.includes(arc));
}

function takeOutsideRim() {
  for (let y = 0; y < frame.height; y += CELL) {
    const half = Math.sqrt(Math.max(0, (rimPixels() + 2) ** 2 - (y - pixelY(0)) ** 2));
    take([0, y, pixelX(0) - half, y], TEXT);
    take([pixelX(0) + half, y, frame.width, y], TEXT);
  }
}

// It bends with the rim, and so stays outside it.
function drawLeader(arc, to) {
  const [from, shift] = [arc.middle, shiftOf(arc, to)];
  const lineTo = (beyond, angle) =>
    pen.lineTo(
      pixelX(0) + (rimPixels() + beyond) * Math.cos(angle),
      pixelY(0) - (rimPixels() + beyond) * Math.sin(angle),
    );
  Object.assign(pen, { strokeStyle: theme.muted, lineWidth: 0.7 });
  pen.beginPath();
  lineTo(0, from);
  for (let part = 0; part <= 16; part++) lineTo(3 + ((LEADER - 3) * part) / 16, from + (shift * part) / 16);
  lineTo(LEADER + 3, to);
  pen.stroke();
}

// If a level name finds no room, the map is drawn again with all of them turned.
function writeSectorNames() {
  setFont(600);
  if (state.view.zoom > 1) return arcs.forEach(writeWithinArc);
  if (rimNames.stance === "spoke") setFont(500, 11);
  const named = (rimNames.named = namedArcs());
  rimNames.lines = rimNames.stance !== "spoke" || canSpread(spokeSpacing(2)) ? 2 : 1;
  const spoke = spokeSpacing(rimNames.lines);
  const angles = spreadAngles(named, { level: LEVEL_SPACING, along: 0, spoke }[rimNames.stance]);
  const isMoved = named.some((arc, at) => Math.abs(shiftOf(arc, angles[at])) > 1e-6);
  named.forEach((arc, at) => {
    if (isMoved) drawLeader(arc, angles[at]);
    if (isTurned()) writeTurned(arc, angles[at], isMoved ? LEADER : 0);
    else isTooTightForLevel ||= !writeLevel(arc, angles[at], isMoved ? LEADER : 0);
  });
  if (isTooTightForLevel && !isTurned()) {
    fitFrame(shape);
    requestDraw();
  }
  if (isTurned()) takeOutsideRim();
}
