// A polar map's rings and sectors. Each kind of layout gives a "shape" with the members of polarShape()'s.

// Unscaled, a radius is a distance from zero, so values far below zero also lie far out.
const dipsBelowZero = attributes.some((column) => column.dipsBelowZero);

function drawDial() {
  const [x, y, radius] = [pixelX(0), pixelY(0), rimPixels()];
  pen.fillStyle = theme.wash;
  arcs.forEach(({ start, end }, at) => {
    if (at % 2 === 0) return;
    pen.beginPath();
    pen.moveTo(x, y);
    pen.arc(x, y, radius, -end, -start);
    pen.fill();
  });
  const lined = arcs.filter(({ start, end }) => (end - start) * radius > 20 && end - start < TURN - 1e-6);
  for (const edge of lined.flatMap(({ start, end }) => [start, end]))
    strokeLine([x, y], [x + radius * Math.cos(edge), y - radius * Math.sin(edge)], theme.rule, 0.5);
  Object.assign(pen, { strokeStyle: theme.rule, lineWidth: 0.7 });
  for (let ring = layout.rings; ring > 0; ring -= Math.ceil(layout.rings / 10))
    pen.stroke(circle(x, y, (radius * ring) / rimRings));
}

function writeRingNames() {
  // On the edge of an arc that is nearest to the top.
  const edges = arcs.map(({ start }) => start);
  const [edge = Math.PI / 2] = leastBy(edges, (angle) => -Math.sin(angle + 0.01), 1);
  const write = (words, ring) =>
    writeIfFree(
      [words],
      pixelX(ring * Math.cos(edge)),
      pixelY(ring * Math.sin(edge)),
      theme.muted,
      TEXT | MARKER,
    );
  setFont(400, 11);
  write(dipsBelowZero ? "near zero" : "low overall", 0);
  write(dipsBelowZero ? "far from zero" : "high overall", 0.95 * layout.rings);
}

function placeOnDial(row) {
  const arc = arcAt(Math.atan2(row.y, row.x));
  const radius = Math.hypot(row.x, row.y).toFixed(1);
  return `It lies ${radius} rings out of ${layout.rings} from the centre${arc ? `, towards ${arc.name}` : ""}.`;
}

function polarShape() {
  return {
    bounds: { left: -rimRings, right: rimRings, low: -rimRings, high: rimRings },
    reading:
      (dipsBelowZero
        ? "The further from the centre, the further a row’s values are from the scale’s zero, above or below. "
        : "The further from the centre, the higher a row’s values are overall. ") +
      "Its direction shows which column it leans to." +
      (arcs.some(({ isInverted }) => isInverted) ? " In columns named “low”, low values count as high." : ""),
    caption: () =>
      isTurned() && rimNames.named.length < arcs.length
        ? `${whole(rimNames.named.length)} of the ${whole(arcs.length)} sectors are named; zoom in for the others.`
        : "",
    margins: chooseRimNames,
    drawGround: drawDial,
    drawAxes() {
      writeSectorNames();
      writeRingNames();
    },
    placeOf: placeOnDial,
  };
}
