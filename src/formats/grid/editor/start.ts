import type { Point } from '../../../core/point.js';
import { hexesOf } from './hexes.js';
import { marksOf } from './marks.js';
import type { Placed } from './objects.js';
import type { Frame } from './sheet.js';
import { anyWord, listed, textOf, wordsOf } from './words.js';

const START_WORDS = ['player', 'hero', 'start', 'spawn'];
const [START, SPAWN] = [START_WORDS.indexOf('start'), START_WORDS.indexOf('spawn')];
const FILLERS = ['point', 'position', 'location', 'starting'];

const namesPlayer = anyWord('player hero');
const namesOthers = anyWord(
  'enemy enemie monster mob npc creature critter bos being animal item loot pickup spawner wave patrol',
);
const namesPlace = anyWord(
  'player hero start starting spawn respawn default main initial first entrance entry home from north south east west',
);
const tellsOfMany = anyWord('count amount quantity max respawn interval probability spawncount spawntype');

/** How surely a name means the player's start. 0 is surest, and "enemy spawn" is not in the running. */
function startRank(name: string): number {
  const words = wordsOf(name).filter((word) => !FILLERS.includes(word));
  return Math.min(
    ...(words.every((word) => START_WORDS.includes(word)) ? words : []).map((word) => START_WORDS.indexOf(word)),
  );
}

/** "Start" and "spawn" do not say whose. A spawn that is named "Wolf", or has a count, is the wolves'. */
function isOthers({ source: { name, kind, properties }, layerNames }: Placed, rank: number): boolean {
  if (rank < START) return false;
  const marks = marksOf(properties);
  const texts = [name, kind, ...layerNames, ...marks.map(({ value }) => textOf(value))];
  if (texts.some(namesPlayer)) return false;
  if ([name, kind, ...layerNames].some(namesOthers)) return true;
  if (rank !== SPAWN) return false;
  const isNamedOtherwise = wordsOf(name).some((word) => word.length > 1) && !namesPlace(name);
  return (
    isNamedOtherwise || texts.some(namesOthers) || marks.some(({ name }) => namesOthers(name) || tellsOfMany(name))
  );
}

export function findStart(placed: readonly Placed[], frame: Frame, notes: string[]): Point | undefined {
  const passedOver: string[] = [];
  const ranks = placed.map((each) => {
    const { name, kind } = each.source;
    const rank = Math.min(...(name || kind ? [name, kind] : each.layerNames).map(startRank));
    if (rank === Infinity || !isOthers(each, rank)) return rank;
    passedOver.push(name || each.label);
    return Infinity;
  });
  const best = ranks.reduce((a, b) => Math.min(a, b), Infinity);
  if (best === Infinity) {
    if (passedOver.length) notes.push(`Not taken as the start, since others spawn there: ${listed(passedOver)}.`);
    return undefined;
  }
  const [{ source, object, label }, ...others] = placed.filter((_, index) => ranks[index] === best);
  const start = hexesOf(frame)?.middleOf(source) ?? {
    x: object.x + Math.floor(object.width / 2),
    y: object.y + Math.floor(object.height / 2),
  };
  if (others.length) notes.push(`${others.length + 1} objects could be the start. The first, ${listed([label])}, is.`);
  if (start.x >= 0 && start.y >= 0 && start.x < frame.width && start.y < frame.height) return start;
  notes.push(`Warning: the start, ${listed([label])}, is outside the map, and was left out.`);
  return undefined;
}
