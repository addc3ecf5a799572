// What all parts of the page share. Text from the model only ever goes into textContent.

const TIMEOUT_MILLIS = 8000;
const LONGEST_REST_MILLIS = 5000;

let ended = false;

export const $ = (id) => document.getElementById(id);

export const colour = (name) =>
  getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

export const count = (n) => Math.round(n).toLocaleString('en');

export const rounded = (n) => (Math.abs(n) >= 100 ? count(n) : String(Number(n.toPrecision(3))));

export const percent = (share) => `${Math.round(100 * share)}%`;

export function time(millis) {
  if (millis >= 1000) return `${rounded(millis / 1000)} s`;
  return millis >= 1 || millis === 0 ? `${rounded(millis)} ms` : `${rounded(millis * 1000)} µs`;
}

export function size(bytes) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${rounded(bytes / 1024 ** power)} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}`;
}

export function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new DataView(bytes.buffer);
}

/** Leaves out the middle of a long name, since names often differ only at one end. */
export function shorten(name, length) {
  const letters = [...name];
  if (letters.length <= length) return name;
  const kept = Math.floor(length / 2);
  return [...letters.slice(0, length - kept - 1), '…', ...letters.slice(-kept)].join('');
}

/** Whether the simulation has closed, so that there is nothing more to ask of it. */
export const hasEnded = () => ended;

export function markEnded() {
  ended = true;
}

/** Leaves the same text alone, so that it can be selected, and is not read out again. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** An answer that says no. Anything else that a request throws means that there was no answer. */
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export async function request(path, parameters = {}, options = {}) {
  const url = new URL(path, location.origin + location.pathname);
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== '' && value != null) url.searchParams.set(name, value);
  }
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MILLIS) });
  const body = JSON.parse(await response.text(), options.reviver);
  if (!response.ok) throw new Refusal(response.status, body.error);
  return body;
}

/**
 * Runs a task again and again while it is wanted: by default, while the page is visible and the
 * simulation lasts. It rests longer after a slow answer, so a large world is asked less often. The
 * result runs it once more in any case, and gives a promise of that run's end.
 */
export function poll(
  task,
  restMillis,
  onError,
  { isWanted = () => !document.hidden && !ended, longestRestMillis = LONGEST_REST_MILLIS } = {},
) {
  let timer;
  let last = Promise.resolve();
  let isQueued = false;
  async function run() {
    clearTimeout(timer);
    isQueued = false;
    const start = performance.now();
    try {
      await task();
    } catch (error) {
      onError(error);
    }
    const rest = Math.max(restMillis, 8 * (performance.now() - start));
    timer = setTimeout(refreshIfWanted, Math.min(longestRestMillis, rest));
  }
  function refresh() {
    if (!isQueued) last = last.then(run);
    isQueued = true;
    return last;
  }
  const refreshIfWanted = () => isWanted() && refresh();
  document.addEventListener('visibilitychange', refreshIfWanted);
  timer = setTimeout(refreshIfWanted);
  return refresh;
}

/**
 * Brings a table's rows up to date in place, which keeps the focus. A cell is text, or has text
 * and any of: kind (a class), share (of a bar), title and onClick.
 */
export function fill(table, rows, whenEmpty = '') {
  const body = table.tBodies[0];
  const shown =
    rows.length > 0 || !whenEmpty ? rows : [[{ text: whenEmpty, kind: 'empty', span: 9 }]];
  while (body.rows.length > shown.length) body.deleteRow(-1);
  shown.forEach((cells, y) => {
    const row = body.rows[y] ?? body.insertRow();
    while (row.cells.length > cells.length) row.deleteCell(-1);
    cells.forEach((cell, x) => {
      fillCell(row.cells[x] ?? row.insertCell(), typeof cell === 'string' ? { text: cell } : cell);
    });
  });
}

function fillCell(td, { text, kind = '', share = 0, title, span = 1, onClick }) {
  td.className = kind;
  td.colSpan = span;
  td.title = title ?? (text.length > 20 ? text : '');
  td.style.setProperty('--share', percent(share));
  if (onClick) {
    if (!td.firstElementChild) td.replaceChildren(document.createElement('button'));
    td.firstElementChild.onclick = onClick;
    setText(td.firstElementChild, text);
  } else {
    setText(td, text);
  }
}

/** Clears a canvas, and gives a context that draws on it in CSS pixels. */
export function clear(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext('2d');
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = '12px system-ui, sans-serif';
  pen.textBaseline = 'middle';
  return { pen, width, height };
}
