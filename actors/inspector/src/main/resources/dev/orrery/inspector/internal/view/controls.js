// Pause, step, resume and save. The token stays in this page's memory alone.
import { $, count, Refusal, request, setText } from './common.js';

const ACTIONS = ['pause', 'step', 'resume', 'save'];
const NOTICE_MILLIS = 6000;
const CONTROL_IS_OFF =
  'Control is off. Start the simulation with ORRERY_INSPECTOR_TOKEN, or orrery.inspector.token, to turn it on.';

let token = '';
let hasControl = false;
let afterControl;
let noticeTimer;

export function onControl(action) {
  afterControl = action;
}

/** With no status, nothing can be done. A disabled button would lose the keyboard's focus. */
export function showControls(status) {
  const state = status?.health.status;
  hasControl = status?.hasControl;
  const possible = {
    pause: ['running', 'stepping', 'stalled'].includes(state),
    step: state === 'paused',
    resume: state === 'paused',
    save: status?.saves != null && state !== 'failed',
  };
  for (const action of ACTIONS) $(action).setAttribute('aria-disabled', !possible[action]);
  $('save').title = status && !status.saves ? 'This simulation has nowhere to save.' : '';
}

function notify(text, isBad) {
  $('notice').hidden = false;
  $('notice').classList.toggle('bad', isBad);
  setText($('notice'), text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => ($('notice').hidden = true), NOTICE_MILLIS);
}

function askForToken(note) {
  const dialog = $('token-dialog');
  setText($('token-note'), note);
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      resolve(dialog.returnValue === 'use' ? $('token').value.trim() : '');
      $('token').value = '';
    };
  });
}

async function act(
  action,
  note = 'It is the value of ORRERY_INSPECTOR_TOKEN, or of orrery.inspector.token.',
) {
  token ||= await askForToken(note);
  if (!token) return;
  try {
    const answer = await request(
      `api/${action}`,
      {},
      { method: 'POST', headers: { Authorization: `Bearer ${token}` } },
    );
    if (!answer.done) notify(`The ${action} is asked for, and has not ended yet.`, false);
    else if (action === 'save') notify(`Saved. The world is at tick ${count(answer.tick)}.`, false);
  } catch (error) {
    if (error.status === 401) {
      token = '';
      await act(action, 'That token is wrong.');
    } else {
      notify(
        `Could not ${action}: ${error instanceof Refusal ? error.message : 'there was no answer'}.`,
        true,
      );
    }
  }
  afterControl();
}

for (const action of ACTIONS) {
  $(action).onclick = () => {
    if ($(action).getAttribute('aria-disabled') !== 'false') return;
    if (hasControl) act(action);
    else notify(CONTROL_IS_OFF, true);
  };
}
