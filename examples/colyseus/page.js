import { applyTheme } from 'fogline/elements';
import { createScreen } from '../frontier/screen.js';
import { Connection } from './connection.js';
import { REFUSED } from './protocol.js';

const SEAT_LABELS = { free: 'free seat', planning: 'planning', ready: 'ready', away: 'reconnecting', gone: 'left' };

const light = matchMedia('(prefers-color-scheme: light)');
light.onchange = () => applyTheme(document.documentElement, light.matches ? 'light' : 'dark');
light.onchange();

const part = (selector) => document.querySelector(selector);
const main = part('main');
const endTurn = Object.assign(document.createElement('button'), { id: 'end-turn', textContent: 'End turn' });
const screen = createScreen(main, [endTurn]);
const connection = new Connection(location.origin, sessionStorage);
/** Whether this page had a seat before its reload, and did not get it back. */
let seatWasLost = false;

part('#invite').search = location.search;
main.addEventListener('fog-order', ({ detail }) => connection.send(detail));
// The second half of a double click, or an Enter that is held down, could land in the next turn.
endTurn.onclick = ({ detail }) => {
  if (detail < 2 && canPlan()) connection.endTurn();
};
endTurn.addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && event.preventDefault());
part('#notice button').onclick = () => {
  [seatWasLost, connection.lost] = [false, []];
  show();
};
part('#new-match').onclick = async () => {
  const isPlaying = connection.started && connection.state !== 'closed';
  if (isPlaying && !confirm('Leave this match? You cannot come back to it.')) return;
  await connection.leave();
  location.reload();
};
connection.addEventListener('change', show);

/** Planning goes on through a drop: the session sends it all when it is back. */
const canPlan = () => connection.state !== 'closed' && !connection.isReady;

function show() {
  const { state, seats, started, book } = connection;
  if (book && main.hidden) {
    main.hidden = false;
    screen.show(book);
  }
  part('.frontier-side').inert = !canPlan();
  // The map is not inert, and a target picked on it now would be an order that the server does not take.
  if (!canPlan() && part('fog-units-panel').picking) part('fog-units-panel').back();
  // Not `disabled`, which would drop the keyboard's focus every turn.
  endTurn.ariaDisabled = String(!canPlan());
  part('#invite').hidden = state !== 'online' || started;
  say(part('#news'), news());
  say(part('#notice p'), trouble());
  part('#notice').classList.toggle('shown', trouble() !== '');
  part('#notice button').hidden = state === 'reconnecting' || state === 'closed';
  part('#seats').replaceChildren(...seats.map(seatChip));
}

/** A screen reader reads out each change, so the same words are not set again. */
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function news() {
  const { state, started, isReady } = connection;
  if (state !== 'online') return state === 'connecting' ? 'Connecting…' : 'Not connected.';
  if (!started) return 'Waiting for a rival.';
  return isReady ? 'Waiting for the others to end their turn.' : 'Pick a hill, prospect it, and end the turn.';
}

/** What is wrong with the connection, and what became of the player's orders. Empty if all is well. */
function trouble() {
  const { state, closeCode, lost, session } = connection;
  if (state === 'reconnecting') {
    const title = connection.book ? 'The connection dropped. Reconnecting…' : 'Reconnecting to your match…';
    return `${title}${listOf('Waiting to be sent', session.pending)}`;
  }
  const undelivered = listOf('The server never confirmed', lost);
  if (state !== 'closed') return seatWasLost ? `Your last seat is gone, so this is a new one.${undelivered}` : '';
  if (closeCode === undefined) return `The connection is lost, and your seat with it.${undelivered}`;
  const wasRefused = Object.values(REFUSED).includes(closeCode);
  return `${wasRefused ? 'The server refused this page.' : 'The match is over.'}${undelivered}`;
}

function listOf(title, requests) {
  const names = requests.map(({ type, unit }) => (type === 'end-turn' ? 'End turn' : `${unit}'s order`));
  return names.length > 0 ? ` ${title}: ${[...new Set(names)].join(', ')}.` : '';
}

function seatChip({ player, state }) {
  const chip = document.createElement('li');
  chip.textContent = `${player}: ${SEAT_LABELS[state]}`;
  chip.dataset.state = state;
  return chip;
}

try {
  const { session } = connection;
  let hadSeat = false;
  const unsubscribe = session.subscribe(() => (hadSeat ||= session.state === 'reconnecting'));
  const isBack = await session.resume();
  unsubscribe();
  seatWasLost = hadSeat && !isBack;
  if (!isBack) await connection.join({ players: Number(new URLSearchParams(location.search).get('players') ?? 2) });
} catch (error) {
  part('#news').textContent = `No match could be joined. ${error.message || 'The server does not answer.'}`;
}
