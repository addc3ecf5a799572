// Draws entities over a layer, and lets the user move about and pick one.
import { $, clear, colour, count, decode, rounded } from './common.js';
import { colourOfNumber, coloursOf, css, keyItem, ON_DISK, ramp } from './palette.js';
import { drawSpace } from './space.js';

const POINT_BYTES = 20;
const NUMBER_BITS = 40n;
const MARGIN = 10;
const REACH = 16;
const SHADES = ramp([62, 124, 240], [214, 92, 190], [250, 176, 40]);
const GROUND = ramp([44, 84, 80], [86, 134, 86], [196, 204, 140]);
const FLOOR = ramp([58, 112, 70], [128, 142, 90], [200, 184, 140]);
const NO_VALUE = '#8a9bb4';
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const canvas = $('map');
let kinds = [];
let absentKinds = [];
let shading = null;
let ground = null;
let tick = 0;
let message = '';
let pickedId = null;
let pickAction;

/** The size of the space on view, if it is one. */
let frame = null;

/** All that has been seen. It only grows, so that the view does not tremble. */
let extent = null;

/** What is at the middle, and the pixels for one unit. It follows the extent until the user moves it. */
let camera = { x: 0, y: 0, scale: 1, isFitted: true };

function rangeOf(values) {
  const range = { min: Infinity, max: -Infinity };
  for (const value of values.filter(Number.isFinite)) {
    range.min = Math.min(range.min, value);
    range.max = Math.max(range.max, value);
  }
  return range;
}

/** Where all values are the same, they get the first colour. */
const stepOf = (value, { min, max }) =>
  max > min ? Math.round((32 * (value - min)) / (max - min)) : 0;

function include(x, y) {
  extent ??= { minX: x, maxX: x, minY: y, maxY: y };
  extent.minX = Math.min(extent.minX, x);
  extent.maxX = Math.max(extent.maxX, x);
  extent.minY = Math.min(extent.minY, y);
  extent.maxY = Math.max(extent.maxY, y);
}

/** An unbounded grid is shown as far as its members and its layer have gone. */
function includeCells(points) {
  for (const { x, y } of points) {
    include(x - 0.5, y - 0.5);
    include(x + 0.5, y + 0.5);
  }
  if (ground) {
    const { minX, minY, width, height, step } = ground;
    include(minX, minY);
    include(minX + width * step, minY + height * step);
  }
}

function pointsOf(base64) {
  const data = decode(base64);
  const offset = frame?.grid ? 0.5 : 0;
  const read = (at) => (frame?.unbounded ? data.getInt32(at, true) : data.getFloat32(at, true));
  const points = [];
  for (let at = 0; at < data.byteLength; at += POINT_BYTES) {
    const x = read(at + 8) + offset + (frame?.minX ?? 0);
    const y = read(at + 12) + offset + (frame?.minY ?? 0);
    if (Number.isFinite(x + y))
      points.push({ id: data.getBigUint64(at, true), x, y, value: data.getFloat32(at + 16, true) });
  }
  return points;
}

export function onPick(action) {
  pickAction = action;
}

/** Rings the entity with that id, such as 0:17. */
export function markEntity(id) {
  const [ordinal, number] = id.split(':').map(BigInt);
  pickedId = (ordinal << NUMBER_BITS) | number;
  draw();
}

/** Forgets what was shown, and fits the view to what comes next. */
export function fitMap() {
  [kinds, absentKinds, camera.isFitted] = [[], [], true];
  [frame, ground, extent, shading] = [null, null, null, null];
}

export function showMessage(text) {
  fitMap();
  message = text;
  showKey();
  draw();
}

export function showScene(scene, colourField) {
  ({ frame, tick } = scene);
  canvas.classList.toggle('framed', frame !== null && !frame.unbounded);
  const colours = coloursOf(scene.registry.map(({ kind }) => kind));
  // The rare kinds come last, to be drawn on top.
  kinds = scene.kinds
    .map((kind) => ({
      ...kind,
      colour: colours[kind.number] ?? colourOfNumber(kind.number),
      points: pointsOf(kind.points),
    }))
    .sort((a, b) => b.count - a.count);
  absentKinds = scene.registry
    .map((kind, number) => ({ ...kind, number, colour: colours[number], count: 0, points: [] }))
    .filter(({ inFrame, number }) => inFrame && !kinds.some((kind) => kind.number === number));
  const points = allPoints();
  if (frame?.unbounded) {
    includeCells(points);
  } else if (frame) {
    const { minX, minY } = frame;
    extent = { minX, maxX: minX + frame.width, minY, maxY: minY + frame.height };
    canvas.style.setProperty('--shape', frame.width / frame.height);
  } else {
    for (const { x, y } of points) include(x, y);
  }
  shading = colourField
    ? { name: colourField, ...rangeOf(points.map((point) => point.value)) }
    : null;
  message =
    kinds.length === 0 ? 'No entity is here.' : 'No entity has these fields. See the list below.';
  showKey();
  draw();
}

/** One that lies under a space is drawn with the scene that follows. */
export function showLayer(raster, name, isUnderSpace) {
  if (!raster && !ground) return;
  ground = raster?.width > 0 ? paint(raster, name, isUnderSpace) : null;
  if (isUnderSpace) return;
  showKey();
  draw();
}

function paint(raster, name, isUnderSpace) {
  const data = decode(raster.cells);
  const values = Float32Array.from({ length: data.byteLength / 4 }, (_, i) =>
    data.getFloat32(4 * i, true),
  );
  const range = rangeOf(values);
  const colours = isUnderSpace ? FLOOR : GROUND;
  const pixels = new ImageData(raster.width, raster.height);
  const onDisk = new Uint8Array(decode(raster.onDisk).buffer);
  values.forEach((value, i) => {
    if (!Number.isFinite(value) && !onDisk[i]) return;
    const rgb = onDisk[i] ? ON_DISK : colours[stepOf(value, range)];
    pixels.data.set([...rgb, isUnderSpace ? 255 : 170], 4 * i);
    if (isUnderSpace) return;
    // The raster spans whole pages, of which a sparse layer fills little.
    const x = raster.minX + (i % raster.width) * raster.step;
    const y = raster.minY + Math.floor(i / raster.width) * raster.step;
    include(x, y);
    include(x + raster.step, y + raster.step);
  });
  const image = new OffscreenCanvas(raster.width, raster.height);
  image.getContext('2d').putImageData(pixels, 0, 0);
  return { ...raster, ...range, name, image, colours, isPartlyOnDisk: onDisk.includes(1) };
}

function showKey() {
  const scale = (range, colours) =>
    range?.max >= range?.min
      ? [
          keyItem(
            `${range.name}: ${rounded(range.min)} to ${rounded(range.max)}`,
            range.max > range.min
              ? `linear-gradient(to right, ${colours.map(css)})`
              : css(colours[0]),
            'ramp',
          ),
        ]
      : [];
  const listed = frame ? [...kinds, ...absentKinds].sort((a, b) => a.number - b.number) : kinds;
  const ofKinds = listed.map((kind) => {
    const shown = kind.points.length < kind.count ? `${count(kind.points.length)} of ` : '';
    const text = `${kind.kind}: ${shown}${count(kind.count)}`;
    return shading ? keyItem(text, '', 'bare') : keyItem(text, kind.colour);
  });
  const lacksValue = shading && allPoints().some(({ value }) => !Number.isFinite(value));
  const when = frame ? [keyItem(`at tick ${count(tick)}`, '', 'bare')] : [];
  $('map-key').replaceChildren(
    ...ofKinds,
    ...scale(shading, SHADES),
    ...(lacksValue ? [keyItem(`no ${shading.name}`, NO_VALUE)] : []),
    ...scale(ground, ground?.colours),
    ...(ground?.isPartlyOnDisk ? [keyItem('on disk', css(ON_DISK))] : []),
    ...when,
  );
}

const allPoints = () => kinds.flatMap((kind) => kind.points);

function draw() {
  const { pen, width, height } = clear(canvas);
  const points = allPoints();
  if (!extent || (points.length === 0 && !ground && !frame)) {
    pen.fillStyle = colour('faint');
    pen.textAlign = 'center';
    return pen.fillText(message, width / 2, height / 2, width);
  }
  if (camera.isFitted) {
    const { minX, maxX, minY, maxY } = extent;
    const scale = Math.min(
      (width - 2 * MARGIN) / (maxX - minX),
      (height - 2 * MARGIN) / (maxY - minY),
    );
    camera = {
      x: (minX + maxX) / 2,
      y: (minY + maxY) / 2,
      scale: Number.isFinite(scale) ? scale : 1,
      isFitted: true,
    };
  }
  const across = (x) => width / 2 + (x - camera.x) * camera.scale;
  const down = (y) => height / 2 + (y - camera.y) * camera.scale;
  const shades = SHADES.map(css);
  const shadeOf = (value) => (Number.isFinite(value) ? shades[stepOf(value, shading)] : NO_VALUE);
  const colourOf = (kind, { value }) => (shading ? shadeOf(value) : kind.colour);
  const view = { pen, across, down, scale: camera.scale };
  if (frame) drawSpace(view, { frame, extent, ground, kinds, colourOf });
  else drawScatter(view, points, colourOf);
  const picked = points.find((point) => point.id === pickedId);
  if (picked) {
    const radius = frame?.grid ? Math.max(8, 0.7 * camera.scale) : 8;
    pen.strokeStyle = colour('text');
    pen.lineWidth = 2;
    pen.beginPath();
    pen.arc(across(picked.x), down(picked.y), radius, 0, 2 * Math.PI);
    pen.stroke();
  }
}

function drawScatter({ pen, across, down }, points, colourOf) {
  // Whole numbers name cells, so such entities belong in the middle of theirs.
  const offset = points.every(({ x, y }) => Number.isInteger(x) && Number.isInteger(y)) ? 0.5 : 0;
  if (ground) {
    const cell = ground.step * camera.scale;
    pen.imageSmoothingEnabled = false;
    pen.drawImage(
      ground.image,
      across(ground.minX - offset),
      down(ground.minY - offset),
      ground.width * cell,
      ground.height * cell,
    );
  }
  const room =
    Math.sqrt(((extent.maxX - extent.minX) * (extent.maxY - extent.minY)) / points.length) *
    camera.scale;
  for (const kind of kinds) {
    const side =
      kind.points.length <= 20
        ? 7
        : Math.min(7, Math.max(1.5, offset * 1.6 * camera.scale, room / 3));
    for (const point of kind.points) {
      pen.fillStyle = colourOf(kind, point);
      pen.fillRect(across(point.x) - side / 2, down(point.y) - side / 2, side, side);
    }
  }
}

const placeOf = ({ offsetX, offsetY }) => ({
  x: camera.x + (offsetX - canvas.clientWidth / 2) / camera.scale,
  y: camera.y + (offsetY - canvas.clientHeight / 2) / camera.scale,
});

/** Picks the point with the least cost, if any has a finite one. */
function pickBest(costOf) {
  let [best, least] = [null, Infinity];
  for (const point of allPoints()) {
    const cost = costOf(point);
    if (cost < least) [best, least] = [point, cost];
  }
  if (best) pickAction(`${best.id >> NUMBER_BITS}:${best.id & ((1n << NUMBER_BITS) - 1n)}`);
}

function pickToward([dx, dy]) {
  const from = allPoints().find((point) => point.id === pickedId);
  pickBest(({ x, y }) => {
    if (!from) return Math.hypot(x - camera.x, y - camera.y);
    const ahead = (x - from.x) * dx + (y - from.y) * dy;
    return ahead > 0 ? ahead + 2 * Math.abs((x - from.x) * dy + (y - from.y) * dx) : Infinity;
  });
}

function zoom(factor, about) {
  const keep = (axis) => about[axis] + (camera[axis] - about[axis]) / factor;
  camera = { x: keep('x'), y: keep('y'), scale: camera.scale * factor, isFitted: false };
  draw();
}

let dragged = 0;

canvas.onpointerdown = () => (dragged = 0);

canvas.onpointermove = ({ buttons, movementX, movementY }) => {
  dragged += buttons === 1 ? Math.hypot(movementX, movementY) : 0;
  if (buttons === 1 && dragged > 4) {
    camera = {
      ...camera,
      x: camera.x - movementX / camera.scale,
      y: camera.y - movementY / camera.scale,
      isFitted: false,
    };
    draw();
  }
};

canvas.onclick = (event) => {
  const place = placeOf(event);
  const pixelsTo = ({ x, y }) => Math.hypot(x - place.x, y - place.y) * camera.scale;
  const reach = frame?.grid ? Math.max(REACH, 0.7 * camera.scale) : REACH;
  if (dragged <= 4) pickBest((point) => (pixelsTo(point) <= reach ? pixelsTo(point) : Infinity));
};

canvas.addEventListener(
  'wheel',
  (event) => {
    if (event.ctrlKey) {
      event.preventDefault();
      zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, placeOf(event));
    }
  },
  { passive: false },
);

canvas.onkeydown = (event) => {
  const { key } = event;
  const about = allPoints().find((point) => point.id === pickedId) ?? camera;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key in ARROWS) pickToward(ARROWS[key]);
  else if (key === '+' || key === '=') zoom(1.5, about);
  else if (key === '-') zoom(1 / 1.5, about);
  else if (key === '0') {
    camera.isFitted = true;
    draw();
  } else return;
  event.preventDefault();
};

new ResizeObserver(draw).observe(canvas);
