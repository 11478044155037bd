// Text on the canvas, and the record of what space is taken, so that no two names collide.

const LINE_HEIGHT = 14;
const CELL = 2;
const [MARKER, TEXT] = [1, 2];
const fontFamily = getComputedStyle(document.body).fontFamily;
let taken = new Uint8Array();

const setFont = (weight, size = 12) => (pen.font = `${weight} ${size}px ${fontFamily}`);
const textWidth = (text) => pen.measureText(text).width;
const cellsAcross = () => Math.ceil(frame.width / CELL) + 1;
const clearSpace = () => (taken = new Uint8Array(cellsAcross() * (Math.ceil(frame.height / CELL) + 1)));
const boxAround = (x, y, width, height) => [x - width / 2, y - height / 2, x + width / 2, y + height / 2];

function everyCell([left, top, right, bottom], holds) {
  const across = cellsAcross();
  for (let y = Math.floor(Math.max(top, 0) / CELL); y <= Math.min(bottom, frame.height) / CELL; y++)
    for (let x = Math.floor(Math.max(left, 0) / CELL); x <= Math.min(right, frame.width) / CELL; x++)
      if (!holds(y * across + x)) return false;
  return true;
}

const take = (box, kind) => everyCell(box, (cell) => (taken[cell] |= kind));
const isFree = (box, kinds) =>
  isInFrame(box) && isInFrame(box.slice(2)) && everyCell(box, (cell) => !(taken[cell] & kinds));

// How many of the characters fit in `width`.
function fitting(characters, width) {
  let count = 0;
  while (count < characters.length && textWidth(characters.slice(0, count + 1).join("")) <= width) count++;
  return count;
}

// Loses its middle, because long names often differ only at the end.
function shortened(text, width) {
  if (textWidth(text) <= width) return text;
  const characters = [...text];
  const room = width - textWidth("…");
  const end = characters.slice(characters.length - fitting([...characters].reverse(), 0.45 * room)).join("");
  return `${characters.slice(0, fitting(characters, room - textWidth(end))).join("")}…${end}`;
}

// Breaks after a space or punctuation where there is any.
function wrapped(text, width, mostLines) {
  if (mostLines === 1 || textWidth(text) <= width) return [shortened(text, width)];
  const characters = [...text];
  const full = characters.slice(0, fitting(characters, width)).join("");
  const line = full.match(/^.{3,}[\s_\-./]/u)?.[0] ?? full;
  return [line.trimEnd(), ...wrapped(text.slice(line.length), width, mostLines - 1)];
}

const blockSize = (lines) => [Math.max(...lines.map(textWidth)) + 2, lines.length * LINE_HEIGHT];

// Centred on (x, y), with a halo that keeps it readable over anything. `colour` may be one for each line.
function writeLines(lines, x, y, colour) {
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 3 });
  pen.strokeStyle = `${theme.paper}d8`;
  lines.forEach((line, index) => {
    const lineY = y + (index - (lines.length - 1) / 2) * LINE_HEIGHT;
    pen.fillStyle = Array.isArray(colour) ? colour[index] : colour;
    pen.strokeText(line, x, lineY);
    pen.fillText(line, x, lineY);
  });
}

function writeIfFree(lines, x, y, colour, avoided = TEXT) {
  const box = boxAround(x, y, ...blockSize(lines));
  if (!isFree(box, avoided)) return false;
  take(box, TEXT);
  writeLines(lines, x, y, colour);
  return true;
}

function strokeLine(from, to, colour, width = 1) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.beginPath();
  pen.moveTo(...from);
  pen.lineTo(...to);
  pen.stroke();
}

function circle(x, y, radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}
