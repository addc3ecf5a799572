// Draws the zones of the live view's dimension, by their state and their cost.
import {
  $,
  clear,
  colour,
  count,
  decode,
  fill,
  poll,
  Refusal,
  request,
  rounded,
  setText,
  time,
} from './common.js';
import { css, keyItem, ON_DISK, ramp } from './palette.js';

/** By the numbers that the inspector gives them. */
const STATES = ['unused', 'asleep', 'on disk', 'awake'];
const COSTS = ramp([250, 214, 90], [240, 128, 36], [186, 24, 56]).map(css);
const ASLEEP = '#a5c4e8';
const BORDER = '#1b2130';

/** In pixels. Smaller squares have no gaps, and an awake one is never drawn below the least. */
const ROOMY_SQUARE = 7;
const LEAST_AWAKE = 4;

const canvas = $('zone-map');
let dimension = null;
let zones = null;
let message = '';

/** The pixel that was last pointed at. */
let pointer = null;

/** Chooses the dimension, or with null hides the map. */
export function showZonesOf(name) {
  if (name === dimension) return;
  [dimension, pointer] = [name, null];
  $('zones').hidden = name === null;
  show(null, '');
  refreshZones();
}

async function update() {
  const asked = dimension;
  if (asked === null) return;
  const answer = await request('view/zones', { dimension: asked });
  if (asked === dimension) show(answer.columns > 0 ? parse(answer) : null, 'No zone has run yet.');
}

/** The banner tells of a lost connection. */
export const refreshZones = poll(update, 500, (error) => {
  if (error instanceof Refusal) show(null, `Nothing to show: ${error.message}.`);
});

function parse(answer) {
  const [states, millis] = [decode(answer.states), decode(answer.millis)];
  const squares = Array.from({ length: states.byteLength }, (_, i) => ({
    column: i % answer.columns,
    row: Math.floor(i / answer.columns),
    state: STATES[states.getUint8(i)],
    millis: millis.getFloat32(4 * i, true),
  }));
  return { ...answer, squares, slowest: Math.max(...squares.map((square) => square.millis)) };
}

function show(next, whyNone) {
  [zones, message] = [next, whyNone];
  setText($('zones-note'), zones ? `of ${dimension}, at tick ${count(zones.tick)}` : '');
  $('zone-key').replaceChildren(...(zones ? keyOf(zones) : []));
  fill($('zone-facts'), zones ? factsOf(zones) : []);
  if (zones) canvas.style.setProperty('--shape', zones.area.width / zones.area.height);
  draw();
}

function keyOf({ counts, slowest }) {
  const costs = slowest > 0 ? `, from 0 to ${time(slowest)} a tick` : '';
  return [
    keyItem(`awake: ${count(counts.awake)}${costs}`, `linear-gradient(to right, ${COSTS})`),
    keyItem(`asleep: ${count(counts.asleep)}`, ASLEEP),
    keyItem(`on disk: ${count(counts.onDisk)}`, css(ON_DISK)),
  ];
}

function factsOf({ counts, area, step, node, bands }) {
  const span = (from, length) => `${rounded(from)} to ${rounded(from + length)}`;
  return [
    ['Zones', count(counts.awake + counts.asleep + counts.onDisk)],
    bands.length > 0
      ? ['Nodes', bands.map((band) => band.node).join(', ')]
      : ['Node', node || 'this process'],
    ['Their hooks', `${time(counts.nanos / 1e6)} a tick`],
    ['A zone', `${rounded(area.zoneWidth)} by ${rounded(area.zoneHeight)}`],
    ['A square', step === 1 ? 'one zone' : `${count(step)} by ${count(step)} zones`],
    ['Across', span(area.minX, area.width)],
    ['Down', span(area.minY, area.height)],
  ];
}

/** Where the map is in the canvas, and the size of a square, in pixels. */
function placeIn(width, height) {
  const { area, step } = zones;
  const room = (side) => Math.max(1, side - LEAST_AWAKE);
  const scale = Math.min(room(width) / area.width, room(height) / area.height);
  const [left, top] = [(width - area.width * scale) / 2, (height - area.height * scale) / 2];
  const [across, down] = [area.zoneWidth, area.zoneHeight].map((side) => side * step * scale);
  return { left, top, right: width - left, bottom: height - top, across, down, scale };
}

function colourOf({ state, millis }) {
  if (state !== 'awake') return state === 'asleep' ? ASLEEP : css(ON_DISK);
  return COSTS[Math.round(((COSTS.length - 1) * millis) / (zones.slowest || 1))];
}

function draw() {
  const { pen, width, height } = clear(canvas);
  if (!zones) {
    setText($('zone-picked'), '');
    pen.fillStyle = colour('faint');
    pen.textAlign = 'center';
    return pen.fillText(message, width / 2, height / 2, width);
  }
  const place = placeIn(width, height);
  pen.fillStyle = colour('sunken');
  pen.fillRect(place.left, place.top, place.right - place.left, place.bottom - place.top);
  // The awake ones come last, since they may be drawn larger than they are.
  for (const state of STATES.slice(1)) {
    for (const square of zones.squares) {
      if (square.state === state) drawSquare(pen, place, square);
    }
  }
  for (const band of zones.bands) drawBand(pen, place, band);
  setText($('zone-picked'), describePointer(place) ?? 'Point at a square, or tap it, to read it.');
}

function drawSquare(pen, place, square) {
  const gap = Math.min(place.across, place.down) >= ROOMY_SQUARE ? 1 : 0;
  const least = square.state === 'awake' ? LEAST_AWAKE : 1;
  // On whole pixels, or the seams would shimmer.
  const snap = (pixel) => Math.round(pixel * devicePixelRatio) / devicePixelRatio;
  const span = (start, side, index, end) => {
    const from = snap(start + index * side);
    const length = snap(Math.min(end, start + (index + 1) * side)) - from - gap;
    return length < least ? [snap(from + (length - least) / 2), least] : [from, length];
  };
  const [x, width] = span(place.left, place.across, square.column, place.right);
  const [y, height] = span(place.top, place.down, square.row, place.bottom);
  pen.fillStyle = colourOf(square);
  pen.fillRect(x, y, width, height);
}

/** Outlines the zones that one node runs, and names it. */
function drawBand(pen, { left, top, right, bottom, scale }, { node, isAlongX, from, to }) {
  const start = (from - (isAlongX ? zones.area.minX : zones.area.minY)) * scale;
  const [x, y] = isAlongX ? [left + start, top] : [left, top + start];
  const side = (to - from) * scale;
  const [width, height] = isAlongX ? [side, bottom - top] : [right - left, side];
  pen.strokeStyle = pen.fillStyle = BORDER;
  pen.lineWidth = 2;
  pen.strokeRect(x, y, width, height);
  pen.textAlign = 'left';
  pen.textBaseline = 'top';
  pen.fillText(node, x + 4, y + 4, width - 8);
}

function describePointer({ left, top, right, bottom, across, down, scale }) {
  const { x, y } = pointer ?? {};
  if (!(x >= left && x < right && y >= top && y < bottom)) return null;
  const [column, row] = [(x - left) / across, (y - top) / down].map(Math.floor);
  const { state, millis } = zones.squares[row * zones.columns + column] ?? { state: STATES[0] };
  const at = [zones.area.minX + (x - left) / scale, zones.area.minY + (y - top) / scale];
  const whose = zones.step > 1 ? ' in its slowest zone' : '';
  const cost = state === 'awake' ? `, ${time(millis)} a tick${whose}` : '';
  const band = zones.bands.findLast(({ isAlongX, from }) => at[isAlongX ? 0 : 1] >= from);
  return `At (${at.map(rounded).join(', ')}): ${state}${cost}${band ? `, on ${band.node}` : ''}`;
}

function point({ offsetX: x, offsetY: y }) {
  pointer = { x, y };
  const text = zones && describePointer(placeIn(canvas.clientWidth, canvas.clientHeight));
  if (text) setText($('zone-picked'), text);
}

canvas.onpointermove = point;
canvas.onpointerdown = point;
new ResizeObserver(draw).observe(canvas);
