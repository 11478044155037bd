// A polar map's rings and sectors. Each kind of layout gives a "shape" with the members of polarShape()'s.

const ringValues = layout.ringValues ?? [];
let hasEveryRingValue = true;

const pixelAt = (radius, angle) => [pixelX(radius * Math.cos(angle)), pixelY(radius * Math.sin(angle))];
const ringCircle = (radius) => circle(pixelX(0), pixelY(0), pixelX(radius) - pixelX(0));

function drawRings() {
  Object.assign(pen, { strokeStyle: theme.rule, lineWidth: 0.8 });
  for (const [radius] of ringValues) pen.stroke(ringCircle(radius));
}

function drawDial() {
  drawRings();
  const lined = arcs.filter(({ start, end }) => arcs.length <= 128 || (end - start) * rimPixels() > 20);
  for (const { start } of arcs.length > 1 ? lined : [])
    strokeLine(pixelAt(rimRings / 12, start), pixelAt(rimRings, start), theme.rule, 0.6);
  const rim = pixelX(trainedRim) - pixelX(0);
  Object.assign(pen, { strokeStyle: theme.muted, lineWidth: 1.4 });
  for (const { start, end } of arcs) {
    const gap = arcs.length > 1 ? Math.min(3 / rim, (end - start) / 8) : 0;
    pen.beginPath();
    pen.arc(pixelX(0), pixelY(0), rim, gap - end, -start - gap);
    pen.stroke();
  }
}

// Each goes round its ring from where the last one stands, until it is clear of every marker.
function writeRingValues(first, isWithin = () => true) {
  setFont(400, 11);
  const turns = Array.from({ length: 360 }, (_, step) => ((step % 2 ? step + 1 : -step) * TURN) / 720);
  let angle = first;
  hasEveryRingValue = true;
  for (const [radius, value] of ringValues) {
    const write = (at) =>
      isWithin(pixelAt(radius, at)) &&
      writeIfFree([value], ...pixelAt(radius, at), theme.muted, TEXT | MARKER);
    const turn = turns.find((some) => write(angle + some));
    hasEveryRingValue &&= turn !== undefined;
    angle += turn ?? 0;
  }
}

function placeOnDial(row) {
  const arc = arcAt(Math.atan2(row.y, row.x));
  const radius = Math.hypot(row.x, row.y);
  const inner = ringValues.findLast(([some]) => some <= radius)?.[1];
  const outer = ringValues.find(([some]) => some > radius)?.[1];
  const rings =
    inner && outer
      ? `between the rings ${inner} and ${outer}, `
      : `${inner ? "outside" : "inside"} the ring ${inner ?? outer}, `;
  const second = arc?.second ? ` and ${arc.second}` : "";
  return arc ? `It lies ${ringValues.length ? rings : ""}towards ${arc.name}${second}.` : "";
}

function dialCaption() {
  return [
    isTurned() &&
      rimNames.named.length < arcs.length &&
      `${whole(rimNames.named.length)} of the ${whole(arcs.length)} sectors are named; zoom in for the others.`,
    !hasEveryRingValue &&
      `From the centre out, the rings are ${listed(ringValues.map(([, value]) => value))}.`,
    rimRings > trainedRim && "A row outside the rim is larger than any that the map was trained on.",
  ]
    .filter(Boolean)
    .join(" ");
}

function polarShape() {
  return {
    bounds: { left: -rimRings, right: rimRings, low: -rimRings, high: rimRings },
    reading:
      `${layout.ringMeaning} Direction is what a row leans to: a name says what stands out in the rows there.` +
      (arcs.some(({ second }) => second) ? " A name in grey is nearly as strong." : "") +
      (arcs.some(({ isInverted }) => isInverted) ? " In columns named “low”, low values count as high." : ""),
    caption: dialCaption,
    margins: chooseRimNames,
    drawGround: drawDial,
    drawAxes() {
      writeSectorNames();
      writeRingValues(TURN / 4);
    },
    placeOf: placeOnDial,
  };
}
