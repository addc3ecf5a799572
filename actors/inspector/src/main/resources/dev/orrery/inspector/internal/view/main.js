// Asks for the status, and hands it to each part of the page.

import { showChart } from './chart.js';
import { $, count, poll, Refusal, request, rounded, setText, time } from './common.js';
import { onControl, showControls } from './controls.js';
import { followDimensions, refreshLiveView } from './live.js';
import { followFigures, refreshPlots } from './plots.js';
import { showTables } from './tables.js';
import { showTimeline } from './timeline.js';
import { meanMillis, showVerdict } from './verdict.js';

let lastHeard = null;

function showState(state) {
  setText($('status'), state);
  $('status').className = `pill ${state}`;
  $('offline').hidden = state !== 'offline';
  document.body.classList.toggle('offline', state === 'offline');
  document.title = `Orrery: ${state}`;
}

function showFigures({ health, gauges, costs }) {
  setText($('tick'), count(health.tick));
  setText($('rate'), rounded(gauges.rate));
  setText($('mean'), costs.ticks > 0 ? time(meanMillis(costs)) : '–');
  setText($('entity-count'), count(gauges.entities));
  setText($('dimension-count'), count(gauges.dimensions));
}

function showOffline(error) {
  const why =
    error instanceof Refusal ? `The inspector says: ${error.message}.` : 'The connection is lost.';
  const since = lastHeard ? ` What you see is from ${lastHeard.toLocaleTimeString()}.` : '';
  setText($('offline'), `${why}${since} Trying again…`);
  showState('offline');
  showControls(null);
}

async function update() {
  const status = await request('view/status').catch(showOffline);
  if (status) {
    lastHeard = new Date();
    showState(status.health.status);
    for (const show of [
      showFigures,
      showControls,
      showVerdict,
      showChart,
      showTimeline,
      showTables,
      followDimensions,
      followFigures,
    ]) {
      show(status);
    }
  }
}

const refresh = poll(update, 500, reportError);

onControl(() => {
  refresh();
  refreshLiveView();
  refreshPlots();
});
