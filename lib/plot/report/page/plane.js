// One or two columns need no map: they are the axes. One column is plotted against the rows' order.

function planeShape() {
  const { left, right, low, high } = layout.extent;
  const [across, up] = [attributes[0].name, attributes[1]?.name ?? "row number"];

  // Round values about 90 pixels apart, among those in view.
  function ticks(middle, scale, pixels) {
    const span = pixels / Math.abs(scale * state.view.zoom);
    const rough = (span * 90) / pixels;
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= 0.75 * rough);
    const first = Math.ceil((middle - span / 2) / step);
    return Array.from({ length: Math.ceil(span / step) }, (_, index) =>
      Number(((first + index) * step).toPrecision(14)),
    );
  }
  const ticksX = () => ticks(frame.middleX + state.view.x, frame.scaleX, frame.width);
  const ticksY = () => ticks(frame.middleY + state.view.y, frame.scaleY, frame.height);

  const written = (column, value) => (column?.kind === "date" ? dateText(value, true) : String(value));

  function drawGround() {
    for (const x of ticksX().map(pixelX)) strokeLine([x, 0], [x, frame.height], theme.rule, 0.7);
    for (const y of ticksY().map(pixelY)) strokeLine([0, y], [frame.width, y], theme.rule, 0.7);
  }

  function drawAxes() {
    setFont(600);
    const [below, beside] = [across, up].map((name) => shortened(name, frame.width / 2));
    writeIfFree([`${below} →`], frame.width / 2, frame.height - 9, theme.ink);
    writeIfFree([`↑ ${beside}`], textWidth(`↑ ${beside}`) / 2 + 4, 9, theme.ink);
    setFont(400, 11);
    for (const x of ticksX())
      writeIfFree([written(attributes[0], x)], pixelX(x), frame.height - 27, theme.muted);
    for (const y of ticksY()) {
      const text = written(attributes[1], y);
      writeIfFree([text], textWidth(text) / 2 + 4, pixelY(y), theme.muted);
    }
  }

  return {
    bounds: { left, right, low, high },
    stretches: true,
    reading: `So few columns need no map: ${across} runs across, and ${up} runs up.`,
    caption: () => "",
    margins: () => [52, 44],
    drawGround,
    drawAxes,
    placeOf: () => "",
  };
}
