/**
 * Runs inside the map page. A frame is timed until its pixels exist. The peer's frames are spread
 * among ours, so that both meet the same load.
 */
// eslint-disable-next-line no-unused-vars
async function measureFrames({ page, stage }, frames) {
  const { camera, motion, layers } = stage;
  const { scene } = page;
  const pause = () => new Promise((resolve) => setTimeout(resolve, 10));

  function flush(canvas) {
    const gl = canvas === layers.dots.canvas && layers.dots.gl;
    if (gl) gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    else canvas.getContext("2d").getImageData(0, 0, 1, 1);
  }

  async function timed(draw) {
    const start = performance.now();
    draw();
    const cost = performance.now() - start;
    await pause();
    return cost;
  }

  // The peer: the whole map's dots in the same colours and size, with no coasts or labels.
  const { view, radius, density, width, height } = stage.picture;
  const { tone, colours } = stage.composer.colouring;
  const canvas = stage.element.ownerDocument.createElement("canvas");
  Object.assign(canvas, { width: width * density, height: height * density });
  const context = canvas.getContext("2d");
  context.scale(density, density);
  function drawEveryDot() {
    context.clearRect(0, 0, width, height);
    for (let row = 0; row < tone.length; row++) {
      context.fillStyle = colours[tone[row]];
      context.beginPath();
      context.arc(
        scene.x[row] * view.scale + view.x,
        scene.y[row] * view.scale + view.y,
        radius,
        0,
        2 * Math.PI,
      );
      context.fill();
    }
    flush(canvas);
  }

  async function compare(change) {
    const [ours, peer] = [[], []];
    for (let i = 0; i < frames; i++) {
      if (i % 8 === 0) peer.push(await timed(drawEveryDot));
      ours.push(
        await timed(() => {
          change(i);
          stage.prepareFrame(i)();
          layers.canvases.forEach(flush);
        }),
      );
    }
    motion.carry(null);
    motion.show(scene, false);
    camera.goHome();
    stage.prepareFrame(0)();
    return [ours, peer];
  }

  const largest = scene.regions.toSorted((a, b) => b.size - a.size)[0];
  const carry = (keys, island) => (i) =>
    motion.carry({ keys, island, dx: i / camera.view.scale, dy: 0 });
  const mirrored = { ...scene, x: scene.y, y: scene.x };
  page.visible = false; // no frames but these
  const costs = [
    ["Panning", await compare(() => camera.pan(2, 1))],
    ["Zooming in", await compare(() => camera.zoom(1.05, undefined, false))],
    ["Dragging a paper", await compare(carry([scene.keys[0]]))],
    ["Dragging the largest island", await compare(carry(page.keysIn(largest.id), largest.id))],
    ["Every paper gliding", await compare((i) => i || motion.show(mirrored, true))],
  ];
  page.visible = true;
  return { costs, papers: scene.keys.length, renderer: layers.dots.name, size: [width, height] };
}
