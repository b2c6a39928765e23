// What the hex world adds to Frontier's screen. All of it comes from the book and its view.

import { ISLAND, LOOKS, placeOf, tell } from '../screen.js';
import { groundLooks } from './art.js';
import { TILES } from './land.js';
import { holdingsOf, MINES_TO_WIN, watchOf, winnersIn } from './rules.js';

/** @import { OrderBook, Outcome } from 'fogline' */

const RIVALS = ['Red', 'Blue'];
/** @type {Record<string, string>} */
const COLOURS = LOOKS.owners;

/** Gives each player's watch a value of the player's. @param {(player: string) => string} valueFor */
const forWatches = (valueFor) => Object.fromEntries(RIVALS.map((player) => [watchOf(player), valueFor(player)]));

/** @type {import('../screen.js').Scene} */
export const WORLD = {
  cellSize: 56,
  centre: (book) => book.units().find(({ kind }) => kind === 'builder'),
  shortcuts: ['prospect', 'build-mine', 'found-town', 'build-road'],
  names: {
    ...ISLAND.names,
    'found-town': 'found a town',
    'build-road': 'lay a road',
    ...forWatches((player) => player),
  },
  looks: (view) => ({
    ...groundLooks(view, COLOURS),
    owners: { ...COLOURS, ...forWatches((player) => COLOURS[player]) },
    // A town's tower is painted with its ground.
    entities: { ...LOOKS.entities, lookout: { paint() {} } },
  }),
  status: ({ view, player }) => `Mines ${holdingsOf(view, player).mines} of ${MINES_TO_WIN}`,
  report: (book) => [...book.outcomes().flatMap(deed), ...sightings(book)],
  verdict,
  standings,
  movesByClick: true,
  terrainNote(tile) {
    const {
      blocksMovement,
      cost = 1,
      elevation,
      height,
    } = /** @type {Record<string, import('fogline').TileOptions>} */ (TILES)[tile];
    const sight = height ? 'hides what is behind it' : elevation ? 'sees far, and over forests' : undefined;
    const price = `Costs ${cost === 0.5 ? 'half a move' : cost === 1 ? '1 move' : `${cost} moves`}`;
    return [blocksMovement ? 'Cannot be crossed' : price, sight].filter(Boolean).join(' · ');
  },
};

/** @param {OrderBook} book */
function verdict({ view }) {
  const winners = winnersIn(view);
  if (winners.length === 0) return undefined;
  return `${winners.length > 1 ? 'A draw: both have' : `${winners[0]} wins, with`} ${MINES_TO_WIN} mines.`;
}

/** A walk is not worth a line, since the map shows it. @param {Outcome} outcome */
function deed(outcome) {
  const { unit, action, at, state, result } = outcome;
  if (state !== 'dropped' && action === 'move') return [];
  if (state !== 'dropped' && action === 'build-road') return [`${unit} laid a road to ${placeOf(at)}.`];
  if (state === 'dropped' || action !== 'found-town') return [tell(outcome)];
  if (state === 'working') return [`${unit} is founding a town at ${placeOf(at)}.`];
  const { founded } = /** @type {{ founded: boolean }} */ (result);
  return [founded ? `${unit} founded a town at ${placeOf(at)}.` : `${unit} came too late: ${placeOf(at)} is taken.`];
}

/** @param {OrderBook} book */
function sightings({ view, player }) {
  const others = view
    .entities()
    .filter(({ owner, kind, fog }) => owner !== player && kind !== 'lookout' && fog === 'visible');
  if (others.length === 0) return [];
  const [{ owner, kind }] = others;
  return [
    others.length > 1
      ? `${others.length} of ${owner}'s units are in sight.`
      : `${owner}'s ${kind} is in sight at ${placeOf(others[0])}.`,
  ];
}

/** @param {OrderBook} book */
function standings({ view, player }) {
  /** @type {(count: number, one: string, many?: string) => string} */
  const some = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
  return RIVALS.map((name) => {
    const { hexes, towns, mines } = holdingsOf(view, name);
    const held = [some(mines, 'mine'), some(towns, 'town'), some(hexes, 'hex', 'hexes')].join(' · ');
    return { player: name, text: hexes === 0 ? 'no land seen yet' : name === player ? held : `${held}, as last seen` };
  });
}
