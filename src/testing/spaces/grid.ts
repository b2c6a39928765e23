import { quote } from '../../core/errors.js';
import { DOOR_STATES } from '../../core/fog.js';
import { sameJson } from '../../core/json.js';
import type { Point } from '../../core/point.js';
import { restore } from '../../grid/codec/restore.js';
import { gridSaves } from '../../grid/codec/save.js';
import { readVersion3, type SavedGrid3 } from '../../grid/codec/version-3.js';
import { doorId } from '../../grid/level.js';
import type { GridWorld } from '../../grid/world.js';
import {
  CERTAIN,
  cannotKnow,
  contrast,
  DOUBTFUL,
  forgetting,
  LIKELY,
  otherStates,
  placeName,
  type Space,
} from '../change.js';
import type { Random } from '../random.js';
import { entityChanges, type Places } from './entities.js';
import { type GridChange, GridSurvey, type Known } from './grid-survey.js';
import { disguiseChanges, groundChanges } from './ground.js';

export const gridSpace: Space<GridWorld, SavedGrid3> = {
  write: gridSaves.write,
  read: readVersion3,
  restore,
  changes: (world, player, random) => gridChanges(world, player, random, world.view(player)),
  withOwnLevel,
};

export function* gridChanges(world: GridWorld, player: string, random: Random, known: Known): Iterable<GridChange> {
  const survey = new GridSurvey(world, player, known, random);
  yield* doorChanges(survey, random);
  yield* disguiseChanges(survey, random);
  yield* entityChanges(world, player, (id) => known.entity(id), placesIn(survey, random), random);
  yield* dataChanges(survey, random);
  yield* groundChanges(survey, random);
  yield* levelChanges(survey, random);
  yield* knowledgeChanges(survey, random);
}

function* doorChanges(survey: GridSurvey, random: Random): Iterable<GridChange> {
  const { world, player, known } = survey;
  for (const { id, cells, state } of world.doors()) {
    const seenAs = (at: Point) => world.tileKind(known.tile(at) ?? '')?.door;
    const inSight = cells.filter((at) => known.fog(at) === 'visible');
    const isSecret = inSight.every((at) => !known.discovered(at) && survey.kindAt(at).disguise);
    if (!isSecret) continue;
    const remembered = cells.map(seenAs).find(Boolean);
    // A secret door that is in sight can only be locked or unlocked.
    const states = inSight.length > 0 ? (['closed', 'locked'] as const) : DOOR_STATES;
    const isNear = cells.some((at) => survey.riskAt(at) !== CERTAIN);
    for (const other of otherStates(states, state, random)) {
      yield {
        risk: isNear || inSight.length > 0 ? LIKELY : CERTAIN,
        cause: () => `the door at ${placeName(cells[0])} ${contrast(player, other, state, remembered)}`,
        apply: (twin) => twin.setState(id, other),
      };
    }
  }
}

function placesIn(survey: GridSurvey, random: Random): Places {
  const { world, outOfSight } = survey;
  const isOpen = (at: Point) => !survey.kindAt(at).blocksMovement;
  const open = outOfSight.filter(isOpen);
  const rim = open.filter((at) => survey.riskAt(at) === DOUBTFUL);
  const nearestOnRim = (from: Point) =>
    rim.map((at) => ({ at, far: world.distance(from, at) })).sort((a, b) => a.far - b.far);
  return {
    outOfSight: () => random.pick(open.length > 0 ? open : outOfSight),
    outOfSightNear: (from) => random.pick(nearestOnRim(from).slice(0, 12))?.at,
    beside: (at) => random.pick(world.neighbours(at).filter(isOpen)),
  };
}

function* dataChanges({ world, player, cells, outOfSight }: GridSurvey, random: Random): Iterable<GridChange> {
  const samples = cells.map((at) => world.data(at)).filter((data) => data !== undefined);
  for (const at of outOfSight) {
    const real = world.data(at);
    if (real === undefined && !random.chance(samples.length > 0 ? 0.5 : 0.02)) continue;
    // Another cell's data is what the game's code can best read.
    const sample = random.pick(samples);
    const other = sameJson(sample, real) ? random.otherData(real) : sample;
    const data = real !== undefined && random.chance(0.2) ? undefined : other;
    const what = () => (data === undefined ? 'no data' : `the data ${quote(data)}`);
    yield {
      risk: CERTAIN,
      cause: () => `the cell at ${placeName(at)} has ${what()}, and it is out of ${player}'s sight`,
      apply: (twin) => twin.setData(at, data),
    };
  }
}

/** Other art where the player has never looked, and fewer of the editor's objects there. */
function* levelChanges({ world, player, known, outOfSight }: GridSurvey, random: Random): Iterable<GridChange> {
  const { art, objects, width, height } = world.level;
  const unknown = `and ${player} has never seen that place`;
  for (const at of art ? outOfSight.filter((cell) => known.fog(cell) === 'unseen') : []) {
    const stack = random.below(art?.stacks.length ?? 0);
    yield {
      risk: CERTAIN,
      cause: () => `the cell at ${placeName(at)} has other art, ${unknown}`,
      rewrite: ({ level }) => level.art?.cells.set([stack], at.y * width + at.x),
    };
  }
  for (const object of objects) {
    const cells = span(object.y, object.height, height).flatMap((y) =>
      span(object.x, object.width, width).map((x) => ({ x, y })),
    );
    if (cells.some((at) => known.fog(at) !== 'unseen') || random.chance(0.3)) continue;
    yield {
      risk: CERTAIN,
      cause: () => `the level has no object ${quote(object.name || object.id)} at ${placeName(object)}, ${unknown}`,
      rewrite: ({ level }) => {
        const isIt = ({ id, x, y }: (typeof level.objects)[0]) => id === object.id && x === object.x && y === object.y;
        Object.assign(level, { objects: level.objects.filter((other) => !isIt(other)) });
      },
    };
  }
}

/** The columns or rows of the map that something touches. */
function span(start: number, length: number, size: number): number[] {
  const first = Math.max(0, Math.floor(start));
  const end = Math.min(size, Math.max(first + 1, Math.ceil(start + length)));
  return Array.from({ length: end - first }, (_, index) => first + index);
}

function* knowledgeChanges(survey: GridSurvey, random: Random): Iterable<GridChange> {
  const { world, player, cells } = survey;
  const secrets = cells.filter((at) => survey.kindAt(at).disguise);
  for (const other of world.players().filter((name) => name !== player)) {
    const unknown = cannotKnow(player, other);
    if (random.chance(0.5)) yield forgetting(player, other);
    const centre = random.pick(cells) ?? { x: 0, y: 0 };
    const radius = random.pick([4, 16, 64]);
    yield {
      risk: CERTAIN,
      cause: () => `${other} knows the land within ${radius} of ${placeName(centre)}, ${unknown}`,
      apply: (twin) => twin.reveal(other, centre, radius),
    };
    for (const at of random.shuffled(secrets).slice(0, 100)) {
      yield {
        risk: CERTAIN,
        cause: () => `${other} has discovered what is at ${placeName(at)}, ${unknown}`,
        apply: (twin) => twin.discover(other, at),
      };
    }
  }
}

/** A known cell keeps its looks in the level, since the art that the player remembers follows from them. */
function withOwnLevel(twin: SavedGrid3, original: SavedGrid3, player: string): SavedGrid3 {
  const { level, present } = twin;
  const isKnown = new Uint8Array(present.length);
  const runs = twin.players.find(({ name }) => name === player)?.runs ?? [];
  for (let run = 0; run < runs.length; run += 3) isKnown.fill(1, runs[run], runs[run] + runs[run + 1]);
  const looks = level.tiles.map(({ name, disguise = name }) => disguise);
  const initial = twin.initial.map((tile, cell) => {
    const now = present[cell];
    const isChanged = now !== original.present[cell] && now < level.tiles.length;
    return isChanged && (!isKnown[cell] || looks[now] === looks[tile]) ? now : tile;
  });
  if (initial.every((tile, cell) => tile === twin.initial[cell])) return twin;

  // Doors that are named after a cell are found anew.
  const isKept = ({ x, y }: Point) => initial[y * level.width + x] === twin.initial[y * level.width + x];
  const doors = level.doors
    .filter(({ id, cells }) => !cells.some((at) => id === doorId(at)))
    .map(({ id, cells }) => ({ id, cells: cells.filter(isKept) }))
    .filter(({ cells }) => cells.length > 0);
  return { ...twin, initial, level: { ...level, doors } };
}
