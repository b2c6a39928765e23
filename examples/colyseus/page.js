import { applyTheme } from 'fogline/elements';
import { createScreen } from '../frontier/screen.js';
import { Connection } from './connection.js';
import { CLOSED } from './protocol.js';

const TOKEN = 'frontier-seat';
const SEAT_LABELS = { free: 'free seat', planning: 'planning', ready: 'ready', away: 'reconnecting', gone: 'left' };

const light = matchMedia('(prefers-color-scheme: light)');
light.onchange = () => applyTheme(document.documentElement, light.matches ? 'light' : 'dark');
light.onchange();

const part = (selector) => document.querySelector(selector);
const main = part('main');
const endTurn = Object.assign(document.createElement('button'), { id: 'end-turn', textContent: 'End turn' });
const screen = createScreen(main, [endTurn]);
const connection = new Connection(location.origin);

part('#invite').search = location.search;
main.addEventListener('fog-order', ({ detail }) => connection.send(detail));
endTurn.onclick = () => connection.endTurn();
part('#new-match').onclick = () => connection.leave().then(() => location.reload());
connection.addEventListener('change', show);

function show() {
  const { state, seats, book } = connection;
  if (book && main.hidden) {
    main.hidden = false;
    screen.show(book);
  }
  const isReady = seats.some((seat) => seat.player === book?.player && seat.state === 'ready');
  const canPlan = state === 'online' && !isReady;
  part('.frontier-side').inert = !canPlan;
  // Not `disabled`, which would drop the keyboard's focus every turn.
  endTurn.ariaDisabled = String(!canPlan);
  part('#invite').hidden = state !== 'online' || !seats.some((seat) => seat.state === 'free');
  const text = news(isReady);
  if (part('#news').textContent !== text) part('#news').textContent = text;
  part('#seats').replaceChildren(...seats.map(seatChip));
}

function news(isReady) {
  const { state, seats, book, closeCode } = connection;
  if (state === 'connecting') return book ? 'The connection dropped. Reconnecting…' : 'Connecting…';
  if (state === 'closed') {
    if (closeCode === undefined) return 'The connection is lost. Start a new match.';
    return closeCode === CLOSED.ended ? 'The match is over.' : 'The server refused this page. Start a new match.';
  }
  if (seats.some((seat) => seat.state === 'free')) return 'Waiting for a rival.';
  return isReady ? 'Waiting for the others to end their turn.' : 'Pick a hill, prospect it, and end the turn.';
}

function seatChip({ player, state }) {
  const chip = document.createElement('li');
  chip.textContent = `${player}: ${SEAT_LABELS[state]}`;
  chip.dataset.state = state;
  return chip;
}

// The token is stored only while the page is away, so that a duplicated tab becomes a new player and not a twin.
addEventListener('pagehide', () => {
  const token = connection.room?.reconnectionToken ?? storedToken;
  if (token && connection.state !== 'closed') sessionStorage.setItem(TOKEN, token);
});
const storedToken = sessionStorage.getItem(TOKEN);
sessionStorage.removeItem(TOKEN);

try {
  const players = Number(new URLSearchParams(location.search).get('players') ?? 2);
  if (!storedToken || !(await connection.resume(storedToken, 3))) await connection.join({ players });
} catch (error) {
  part('#news').textContent = `No match could be joined. ${error.message ?? 'The server does not answer.'}`;
}
