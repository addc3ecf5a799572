// Tick time against the budget.
import { $, colour, count, setText, time } from './common.js';
import { showSlowTick } from './timeline.js';

/** Points further apart than this have a pause or a long tick between them. */
const GAP_MILLIS = 5000;
const SHORTEST_SPAN_SECONDS = 20;

const box = $('chart');
let points = [];
let gauges = { budgetMillis: 0 };

export const axis = {
  stroke: () => colour('faint'),
  font: '11px system-ui, sans-serif',
  grid: { stroke: () => colour('line'), width: 1 },
  ticks: { show: false },
};

const line = (name, more) => ({
  stroke: () => colour(name),
  width: 1.5,
  points: { size: 3 },
  ...more,
});

const plot = new uPlot(
  {
    width: box.clientWidth,
    height: box.clientHeight,
    legend: { show: false },
    cursor: { y: false, drag: { x: false, setScale: false } },
    scales: {
      x: { range: (_, min, max) => [Math.min(min, max - SHORTEST_SPAN_SECONDS), max] },
      y: { range: (_, _min, max) => [0, 1.1 * (Math.max(max, gauges.budgetMillis) || 1)] },
    },
    axes: [
      {
        ...axis,
        size: 24,
        space: 80,
        values: (_, times) => times.map((t) => new Date(1000 * t).toLocaleTimeString('en-GB')),
      },
      { ...axis, size: 56, values: (_, values) => values.map(time) },
    ],
    series: [
      {},
      line('straggler', { width: 1 }),
      line('work', { fill: () => `${colour('work')}33` }),
    ],
    hooks: { draw: [drawBudget], setCursor: [describe] },
  },
  [[], [], []],
  box,
);

function drawBudget({ ctx, bbox }) {
  if (gauges.budgetMillis > 0) {
    const y = plot.valToPos(gauges.budgetMillis, 'y', true);
    ctx.save();
    ctx.strokeStyle = colour('bad');
    ctx.lineWidth = devicePixelRatio;
    ctx.setLineDash([6, 4]);
    ctx.stroke(new Path2D(`M${bbox.left} ${y}h${bbox.width}`));
    ctx.restore();
  }
}

function describe({ cursor }) {
  const point = points[cursor.idx];
  const counts =
    gauges.budgetMillis > 0
      ? `${count(gauges.overruns)} over the budget, ${count(gauges.skipped)} skipped. `
      : '';
  setText(
    $('chart-note'),
    point?.tick != null
      ? `Mean ${time(point.meanMillis)}. The slowest was tick ${count(point.tick)}, at ${time(point.maxMillis)}.`
      : `${counts}Click a spike to see that tick.`,
  );
}

export function showChart(status) {
  gauges = status.gauges;
  points = status.points.flatMap((point, i, all) =>
    i > 0 && point.timeMillis - all[i - 1].timeMillis > GAP_MILLIS
      ? [{ timeMillis: point.timeMillis - 1, maxMillis: null, meanMillis: null }, point]
      : [point],
  );
  $('budget-key').hidden = gauges.budgetMillis === 0;
  setText($('budget-key'), `budget ${time(gauges.budgetMillis)}`);
  plot.setData([
    points.map((p) => p.timeMillis / 1000),
    points.map((p) => p.maxMillis),
    points.map((p) => p.meanMillis),
  ]);
  describe(plot);
}

plot.over.onclick = () => {
  const tick = points[plot.cursor.idx]?.tick;
  if (tick != null) showSlowTick(tick);
};

new ResizeObserver(() =>
  plot.setSize({ width: box.clientWidth, height: box.clientHeight }),
).observe(box);
