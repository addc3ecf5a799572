// Chooses what the live view shows, and keeps it coming.
import { $, count, poll, Refusal, request, setText } from './common.js';
import { listEntitiesOf, pickEntity, refreshEntities } from './entities.js';
import { fitMap, onPick, showLayer, showMessage, showScene } from './map.js';
import { refreshZones, showZonesOf } from './zones.js';

const MAX_LISTED = 2000;

let seen = null;
let listedCount = null;
let isStale = false;

/** A layer under a space comes with each scene, so that the two keep in step. */
let isFramed = false;

/** Counts the user's choices, so that an answer to an earlier one is dropped. */
let choice = 0;

/** Sets a list's options, unless it has these, since that would close it under the pointer. */
function offer(select, names, none, chosen = select.value) {
  const values = none ? ['', ...names] : names;
  if (
    values.length !== select.length ||
    values.some((value, i) => value !== select.options[i].value)
  ) {
    select.replaceChildren(...values.map((value) => new Option(value || none, value)));
  }
  select.value = values.includes(chosen) ? chosen : (values[0] ?? '');
}

/** The list of dimensions is asked for again when their number changes. */
export function followDimensions({ gauges }) {
  isStale ||= gauges.dimensions !== listedCount;
  listedCount = gauges.dimensions;
}

async function listDimensions() {
  const before = $('dimension').value;
  const { dimensions, dimensionCount } = await request('api/world', { limit: MAX_LISTED });
  const listed = `of the oldest ${count(MAX_LISTED)}`;
  setText($('listed'), dimensionCount > MAX_LISTED ? listed : '');
  const first = dimensions.find((each) => each.entities > 0)?.name;
  offer(
    $('dimension'),
    dimensions.map((each) => each.name),
    null,
    $('dimension').value || first,
  );
  isStale = false;
  if ($('dimension').value !== before) startOver();
}

async function updateScene() {
  if (isStale || !$('dimension').value) await listDimensions();
  const dimension = $('dimension').value;
  if (!dimension) {
    showZonesOf(null);
    return showMessage('There are no dimensions.');
  }
  const asked = choice;
  const scene = await request('view/scene', {
    dimension,
    x: $('x').value,
    y: $('y').value,
    colour: $('colour').value,
    seen,
  });
  if (asked === choice && scene.kinds) {
    seen = scene.version;
    showZonesOf(scene.hasZones ? dimension : null);
    offer($('x'), scene.fields, null, scene.x);
    offer($('y'), scene.fields, null, scene.y);
    offer($('colour'), scene.fields, 'kind');
    const isFirst = $('layer').length === 0;
    offer($('layer'), scene.layers, 'none', isFirst ? scene.layers[0] : undefined);
    $('layer-choice').hidden = scene.layers.length === 0;
    isFramed = scene.frame !== null;
    if (isFramed) await updateLayer();
    if (asked !== choice) return;
    showScene(scene, $('colour').value);
    if (isFirst) await refreshLayer();
  }
}

async function updateLayer() {
  const layer = $('layer').value;
  const asked = choice;
  const z = $('level').validity.valid && !$('level-choice').hidden ? $('level').value : '';
  const [dimension, x, y] = ['dimension', 'x', 'y'].map((id) => $(id).value);
  const raster = layer ? await request('view/layer', { dimension, layer, x, y, z }) : null;
  if (asked === choice) {
    $('level-choice').hidden = !raster || raster.flat;
    showLayer(raster, layer, isFramed);
  }
}

/** The banner tells of a lost connection. */
function onError(error) {
  seen = null;
  isStale ||= error.status === 404;
  if (error instanceof Refusal) showMessage(`Nothing to show: ${error.message}.`);
}

const refreshScene = poll(updateScene, 250, onError);
const refreshLayer = poll(() => isFramed || updateLayer(), 1000, onError);

export function refreshLiveView() {
  return Promise.all([refreshScene(), refreshLayer(), refreshEntities(), refreshZones()]);
}

function choose() {
  choice++;
  seen = null;
  refreshLiveView();
}

function startOver() {
  for (const id of ['x', 'y', 'layer']) $(id).replaceChildren();
  fitMap();
  listEntitiesOf($('dimension').value);
  choose();
}

$('dimension').onchange = startOver;
$('dimension').onfocus = () => (isStale = true);
for (const id of ['colour', 'level']) $(id).onchange = choose;
for (const id of ['x', 'y', 'layer']) {
  $(id).onchange = () => {
    fitMap();
    choose();
  };
}
onPick(pickEntity);
