// The model's figures, over the whole run.
import { axis } from './chart.js';
import { $, count, poll, Refusal, request, setText } from './common.js';
import { coloursOf, keyItem } from './palette.js';

/** How far apart the marks of an axis may be. */
const STEPS = Array.from({ length: 64 }, (_, i) =>
  [1, 2, 5].map((n) => Number(`${n}e${i - 32}`)),
).flat();
const WHOLE_STEPS = STEPS.filter((step) => step >= 1);
const SHORTEST_SPAN_TICKS = 10;

/** The charts on show, by what they are of. */
let charts = new Map();

const formatter = (notation, maximumSignificantDigits) =>
  new Intl.NumberFormat('en', { notation, maximumSignificantDigits }).format;
const [plain, exact] = [formatter('standard', 4), formatter('standard', 12)];
const [tiny, compact] = [formatter('scientific', 4), formatter('compact', 6)];
const isExtreme = (size) => size >= 1e15 || (size > 0 && size < 1e-4);

function format(value) {
  if (value == null) return '–';
  if (isExtreme(Math.abs(value))) return tiny(value).toLowerCase();
  return Math.abs(value) >= 1000 ? count(value) : plain(value + 0);
}

/** All of an axis in one notation: the shortest that tells its marks apart. */
function labels(_plot, marks) {
  const largest = Math.max(...marks.map(Math.abs));
  if (isExtreme(largest)) return marks.map(format);
  const brief = marks.map((mark) => compact(mark + 0));
  const isBrief = largest >= 1e5 && new Set(brief).size === marks.length;
  return isBrief ? brief : marks.map((mark) => exact(mark + 0));
}

/** From zero, unless the values keep so far from it that they would look flat. */
function rangeOf(_plot, min, max) {
  if (min == null || (min === 0 && max === 0)) return [0, 1];
  const [low, high] = [min > 0 && min < max / 2 ? 0 : min, max];
  const margin = 0.06 * (high - low || Math.abs(high));
  return [low >= 0 ? Math.max(0, low - margin) : low - margin, high + margin];
}

/** A count has no marks between whole numbers. */
const stepsOf = ({ data }) =>
  data.flat().every((value) => Number.isInteger(value ?? 0)) ? WHOLE_STEPS : STEPS;

/** Few values all have dots, to show which ticks were read. So has one between two gaps. */
function dotted({ data }, series, areFew) {
  if (areFew) return null;
  const values = data[series];
  const isLone = (i) => values[i] != null && values[i - 1] == null && values[i + 1] == null;
  return [...values.keys()].filter(isLone);
}

function makeChart({ name, lines, isOfWorld }) {
  const element = $('plot').content.firstElementChild.cloneNode(true);
  const part = (selector) => element.querySelector(selector);
  const colours = coloursOf(lines.map((line) => line.dimension ?? ''));
  const items = isOfWorld ? [] : colours.map((colour) => keyItem('', colour));
  const box = part('.curve');
  setText(part('h3'), name);
  box.ariaLabel = `${name}, over ticks`;
  part('.key').append(...items);
  part('.key').hidden = isOfWorld;

  /** The values under the pointer, or else the newest. */
  function describe({ cursor, data: [ticks, ...series] }) {
    const at = cursor.idx ?? ticks.length - 1;
    setText(part('.when'), cursor.idx == null ? '' : `at tick ${count(ticks[at])}`);
    if (isOfWorld) setText(part('.value'), format(series[0][at]));
    items.forEach((item, i) => {
      setText(item, `${lines[i].dimension}: ${format(series[i][at])}`);
    });
  }

  const plot = new uPlot(
    {
      width: 0,
      height: 0,
      padding: [8, 22, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false, setScale: false } },
      scales: {
        x: { time: false, range: (_, min, max) => [min, Math.max(max, min + SHORTEST_SPAN_TICKS)] },
        y: { range: rangeOf },
      },
      axes: [
        { ...axis, size: 22, gap: 4, space: 64, incrs: WHOLE_STEPS, values: labels },
        {
          ...axis,
          space: 24,
          size: (_, texts) =>
            Math.max(46, 12 + 6.5 * Math.max(...(texts ?? []).map((text) => text.length))),
          incrs: stepsOf,
          values: labels,
        },
      ],
      series: [
        {},
        ...colours.map((stroke) => ({
          stroke,
          width: 1.5,
          points: { size: 4, space: 12, fill: stroke, filter: dotted },
        })),
      ],
      hooks: { setCursor: [describe] },
    },
    [[], ...lines.map(() => [])],
    box,
  );
  const resizing = new ResizeObserver(() =>
    plot.setSize({ width: box.clientWidth, height: box.clientHeight }),
  );
  resizing.observe(box);

  return {
    element,
    show(ticks, figure) {
      plot.setData([ticks, ...figure.lines.map((line) => line.values)]);
      describe(plot);
      setText(part('.scope'), isOfWorld ? '' : scopeOf(figure));
      setText(part('.failure'), figure.failure ?? '');
    },
    destroy() {
      resizing.disconnect();
      plot.destroy();
    },
  };
}

function scopeOf({ lines, total }) {
  if (total === 0) return 'in no dimension yet';
  return lines.length < total
    ? `in the first ${lines.length} of ${count(total)} dimensions`
    : 'in each dimension';
}

async function update() {
  if ($('figures').hidden) return;
  const { tick, ticks, world, dimensions } = await request('api/figures');
  const figures = [
    ...world.map((figure) => ({ ...figure, lines: [figure], isOfWorld: true })),
    ...dimensions,
  ];
  const before = charts;
  charts = new Map();
  for (const figure of figures) {
    const key = JSON.stringify([figure.name, ...figure.lines.map((line) => line.dimension)]);
    charts.set(key, before.get(key) ?? makeChart(figure));
    charts.get(key).show(ticks, figure);
  }
  const gone = [...before].filter(([key]) => !charts.has(key));
  for (const [, chart] of gone) chart.destroy();
  if (gone.length > 0 || charts.size !== before.size) {
    $('plots').replaceChildren(...[...charts.values()].map((chart) => chart.element));
  }
  setText($('figures-note'), `over ticks, up to ${count(tick)}`);
}

/** The banner tells of a lost connection. */
export const refreshPlots = poll(update, 500, (error) => {
  if (error instanceof Refusal) setText($('figures-note'), error.message);
});

/** A model with figures is there to be studied, so they and the live view come before its costs. */
export function followFigures({ hasFigures }) {
  if ($('figures').hidden !== hasFigures) return;
  $('figures').hidden = !hasFigures;
  $(hasFigures ? 'diagnosis' : 'costs').after($('live'));
  refreshPlots();
}
