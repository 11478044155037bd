// Draws the map: the ground, the density of a large table, the markers, and then as many names as fit.

const LEAST_PER_GROUP = 30;
const MOST_SOLID = 1500; // more markers are sheer, so that a crowd looks darker
const MARKER_PATH_RADIUS = 10;

for (const row of placedRows) Object.assign(row, { drawnX: row.x, drawnY: row.y });
const shape = { polar: polarShape, fan: fanShape, grid: gridShape, plane: planeShape }[layout.kind]();
const densityImage = layout.density && imageOfDensity(layout.density);
let drawnRows = [];
let isDrawPending = false;

function imageOfDensity(shades) {
  const side = Math.sqrt(shades.length);
  const image = new OffscreenCanvas(side, side);
  const brush = image.getContext("2d");
  shades.forEach((shade, cell) => {
    brush.fillStyle = scaleColour(report.scales.backdrop, 0.2 + (0.8 * shade) / 100);
    if (shade) brush.fillRect(cell % side, Math.floor(cell / side), 1, 1);
  });
  return image;
}

function drawDensity() {
  const { left, right, low, high } = layout.extent;
  pen.save();
  pen.transform(pixelX(right) - pixelX(left), 0, 0, pixelY(high) - pixelY(low), pixelX(left), pixelY(low));
  pen.drawImage(densityImage, 0, 0, 1, 1);
  pen.restore();
}

// A fair sample of a crowded view, topped up so that no group, selection or search result drops out of sight.
function thinned(inView) {
  const matches = new Set(state.matches);
  const counts = new Map();
  return inView.filter((row, index) => {
    const kind = matches.has(row) ? matches : state.selection.has(row) ? state.selection : markerOf(row);
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    return index < layout.mostMarkers || counts.get(kind) <= LEAST_PER_GROUP;
  });
}

function drawMarker(row, radius) {
  const marker = markerOf(row);
  const scale = radius / MARKER_PATH_RADIUS;
  const [x, y] = pixelOf(row);
  marker.outline ??= new Path2D(marker.path);
  pen.save();
  pen.transform(scale, 0, 0, scale, x, y);
  pen.fillStyle = marker.hollow ? theme.paper : marker.colour;
  pen.strokeStyle = marker.hollow ? marker.colour : theme.paper;
  pen.lineWidth = marker.hollow ? 3.6 : 1.6;
  pen.fill(marker.outline);
  if (marker.hollow || radius > 3) pen.stroke(marker.outline);
  pen.restore();
  take(boxAround(x, y, 1.6 * radius, 1.6 * radius), MARKER);
}

function drawMarkers(radius) {
  const lit = state.matches.length ? new Set(state.matches) : state.selection;
  pen.globalAlpha = lit.size ? 0.2 : drawnRows.length > MOST_SOLID ? 0.6 : 0.9;
  for (const row of drawnRows) if (!lit.has(row)) drawMarker(row, radius);
  pen.globalAlpha = 1;
  for (const row of drawnRows) if (lit.has(row)) drawMarker(row, radius + 0.5);
}

function drawCurrent(radius) {
  const { current } = state;
  if (!current || current.x === null) return;
  const similar = state.similar.filter((row) => row.x !== null);
  for (const row of similar) strokeLine(pixelOf(current), pixelOf(row), `${theme.ink}70`);
  for (const row of similar) drawMarker(row, Math.max(radius, 4));
  Object.assign(pen, { strokeStyle: theme.ink, lineWidth: 1.2 });
  for (const row of similar) pen.stroke(circle(...pixelOf(row), Math.max(radius, 4) + 3));
  drawMarker(current, 7);
  Object.assign(pen, { strokeStyle: theme.ink, lineWidth: 2.5 });
  pen.stroke(circle(...pixelOf(current), 12));
  take(boxAround(...pixelOf(current), 22, 22), TEXT);
}

function outlinePath(points) {
  const path = new Path2D();
  for (const point of points) path.lineTo(...point);
  path.closePath();
  return path;
}

function drawOutline() {
  Object.assign(pen, { fillStyle: `${theme.ink}14`, strokeStyle: theme.ink, lineWidth: 1 });
  pen.fill(outlinePath(state.outline));
  pen.stroke(outlinePath(state.outline));
}

function writeCaption(inView) {
  const unplaced = rows.length - placedRows.length;
  byId("caption").textContent = [
    shape.caption(),
    state.similar.length > 0 &&
      state.current.x !== null &&
      "Lines lead to the rows most like the chosen one in the table, wherever they are drawn.",
    densityImage && `Grey shows the density of all ${whole(report.rowCount)} rows.`,
    drawnRows.length < inView.length &&
      `Markers show ${whole(drawnRows.length)} of the page’s ${whole(inView.length)} rows in view; zoom in for more.`,
    isNamingAll() && "Rows are named where there is room; zoom in for more names.",
    unplaced && `Not drawn, for lack of values: ${counted(unplaced, "row")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function drawMap() {
  isDrawPending = false;
  canvas.width = Math.round(frame.width * devicePixelRatio);
  canvas.height = Math.round(frame.height * devicePixelRatio);
  canvas.classList.toggle("zoomed", state.view.zoom > 1);
  pen.scale(devicePixelRatio, devicePixelRatio);
  clearSpace();
  const inView = rowsInView();
  drawnRows = thinned(inView);
  const radius = clamp(
    Math.min(frame.width, frame.height) / (7 * Math.sqrt(drawnRows.length) + 30),
    2.4,
    5.5,
  );
  shape.drawGround();
  if (densityImage) drawDensity();
  drawMarkers(radius);
  drawCurrent(radius);
  shape.drawAxes();
  writeNames(radius);
  if (state.outline) drawOutline();
  writeCaption(inView);
}

function requestDraw() {
  if (!isDrawPending) requestAnimationFrame(drawMap);
  isDrawPending = true;
}

function setUpMap() {
  fill(
    byId("reading"),
    element("b", "Each marker is a row, and rows that lie close together are alike. "),
    shape.reading,
  );
  watch(Object.keys(state), requestDraw);
  fitFrame(shape);
  new ResizeObserver(() => {
    fitFrame(shape);
    panBy(0, 0);
  }).observe(canvas);

  byId("names").onchange = ({ target }) => update({ names: target.checked });
  byId("names").checked = report.hasIds && !report.isMarkAsked;
  byId("shading-choice").hidden = !shape.shadings;
  fill(
    byId("shading"),
    (shape.shadings ?? []).map(({ title }) => new Option(title)),
  );
  byId("shading").onchange = ({ target }) => update({ shading: shape.shadings[target.selectedIndex] });
  update({ names: byId("names").checked, shading: shape.shadings?.[0] });
}
