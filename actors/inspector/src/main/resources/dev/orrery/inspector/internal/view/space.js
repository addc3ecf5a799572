// Draws a space: its floor, its layer and its members.
import { colour } from './common.js';

/** In pixels. Smaller cells have no gaps between them, and smaller discs no outline. */
const ROOMY_CELL = 7;
const ROOMY_DISC = 2;
const OUTLINE = '#10151f';
const FEW = 50;

/**
 * The view has the pen, the pixels for one unit, and the functions across and down, which give the
 * pixel of a coordinate. The members of a grid come at the middles of their cells.
 */
export function drawSpace(view, { frame, extent, ground, kinds, colourOf }) {
  const { pen, across, down, scale } = view;
  const [width, height] = [extent.maxX - extent.minX, extent.maxY - extent.minY];
  const edges = [across(extent.minX), down(extent.minY), width * scale, height * scale];
  pen.fillStyle = colour('sunken');
  pen.fillRect(...edges);
  if (ground) drawGround(view, ground, edges);
  pen.strokeStyle = colour('wait');
  if (!frame.unbounded) pen.strokeRect(edges[0] - 0.5, edges[1] - 0.5, edges[2] + 1, edges[3] + 1);
  if (frame.single && !ground) drawTiles(view, kinds, colourOf);
  else drawDiscs(view, { ...frame, width, height }, kinds, colourOf, Boolean(ground));
}

function drawGround({ pen, across, down, scale }, ground, edges) {
  const cell = ground.step * scale;
  pen.save();
  pen.beginPath();
  pen.rect(...edges);
  pen.clip();
  pen.imageSmoothingEnabled = false;
  const { image, minX, minY, width, height } = ground;
  pen.drawImage(image, across(minX), down(minY), width * cell, height * cell);
  pen.restore();
}

function drawTiles({ pen, across, down, scale }, kinds, colourOf) {
  // On whole pixels, or the seams would shimmer.
  const snap = (pixel) => Math.round(pixel * devicePixelRatio) / devicePixelRatio;
  const gap = scale >= ROOMY_CELL ? 1 : 0;
  for (const kind of kinds) {
    for (const point of kind.points) {
      const [left, top] = [snap(across(point.x - 0.5)), snap(down(point.y - 0.5))];
      const [right, bottom] = [snap(across(point.x + 0.5)), snap(down(point.y + 0.5))];
      pen.fillStyle = colourOf(kind, point);
      pen.fillRect(left, top, Math.max(1, right - left - gap), Math.max(1, bottom - top - gap));
    }
  }
}

function drawDiscs({ pen, across, down, scale }, frame, kinds, colourOf, isOnGround) {
  const members = kinds.reduce((sum, kind) => sum + kind.points.length, 0);
  const room = Math.sqrt((frame.width * frame.height) / members) * scale;
  // Those of an unbounded grid crowd along trails, and leave most of the room empty.
  const usual = frame.grid
    ? Math.max(0.36 * scale, frame.unbounded ? 0.5 : Math.max(1, Math.min(2.2, room / 4)))
    : Math.min(4, Math.max(1, room / 4.5));
  pen.strokeStyle = OUTLINE;
  for (const kind of kinds) {
    const radius = frame.unbounded && kind.points.length <= FEW ? Math.max(usual, 3.5) : usual;
    const isOutlined = isOnGround && radius >= ROOMY_DISC;
    pen.lineWidth = Math.min(1.5, radius / 3);
    for (const point of kind.points) {
      pen.fillStyle = colourOf(kind, point);
      pen.beginPath();
      pen.arc(across(point.x), down(point.y), radius, 0, 2 * Math.PI);
      pen.fill();
      if (isOutlined) pen.stroke();
    }
  }
}
