import { quote } from '../../core/errors.js';
import { restore } from '../../vector/codec/restore.js';
import { vectorSaves } from '../../vector/codec/save.js';
import { readVersion2, type SavedWalls2 } from '../../vector/codec/version-2.js';
import { ELEMENT_STATES, isShut } from '../../vector/doors.js';
import { doorOutline } from '../../vector/extents.js';
import { between, distance, type Segment } from '../../vector/geometry/plane.js';
import { type Piece, type PieceChanges, pieceOutline } from '../../vector/pieces.js';
import type { VectorWorld } from '../../vector/world.js';
import {
  CERTAIN,
  cannotKnow,
  contrast,
  DOUBTFUL,
  forgetting,
  type HiddenChange,
  idMaker,
  LIKELY,
  otherStates,
  placeName,
  type Space,
} from '../change.js';
import type { Random } from '../random.js';
import { entityChanges } from './entities.js';
import { VectorSurvey } from './vector-survey.js';

type Change = HiddenChange<VectorWorld>;

export const vectorSpace: Space<VectorWorld, SavedWalls2> = {
  write: vectorSaves.write,
  read: readVersion2,
  restore,
  *changes(world, player, random) {
    const survey = new VectorSurvey(world, player, random);
    yield* doorChanges(survey, random);
    yield* entityChanges(world, player, (id) => survey.view.entity(id), survey, random);
    for (const changes of [wallChanges, pieceChanges, lampChanges, knowledgeChanges]) yield* changes(survey, random);
  },
  withOwnLevel,
};

const ends = ({ a, b }: Segment) => `from ${placeName(a)} to ${placeName(b)}`;

function* doorChanges(survey: VectorSurvey, random: Random): Iterable<Change> {
  const { world, player, view } = survey;
  const known = new Map(view.doors().map((door) => [door.id, door]));
  for (const door of world.doors()) {
    const { id, kind, state, a, b } = door;
    const name = `the ${kind} ${quote(id)} at ${placeName(between(a, b, 0.5))}`;
    const seen = known.get(id);
    if (seen?.fog === 'visible') continue;
    const risk = survey.riskOf(doorOutline(door));
    const passesForWall = door.secret && isShut(state) && !seen;
    // A secret door that is in sight can only be locked or unlocked.
    const states = passesForWall && risk === undefined ? (['closed', 'locked'] as const) : ELEMENT_STATES[kind];
    for (const [index, other] of otherStates(states, state, random).entries()) {
      yield {
        // A lock changes nobody's sight. A second state takes the risk of the first, so that it comes after it.
        risk: index === 0 && isShut(other) && isShut(state) ? CERTAIN : (risk ?? LIKELY),
        cause: () => `${name} ${contrast(player, other, state, seen?.state)}`,
        apply: (twin) => twin.setState(id, other),
      };
    }
    if (passesForWall && random.chance(0.5)) {
      yield {
        risk: risk ?? LIKELY,
        cause: () => `${name} is plain wall, and ${player} has not discovered it`,
        apply(twin) {
          twin.removeDoor(id);
          twin.editWalls({ add: [{ a, b }] });
        },
      };
    } else if (risk !== undefined && random.chance(0.2)) {
      yield {
        risk,
        cause: () => `${name} is gone, and it is out of ${player}'s sight`,
        apply: (twin) => twin.removeDoor(id),
      };
    }
  }
}

function* wallChanges(survey: VectorSurvey, random: Random): Iterable<Change> {
  const { world, player, view } = survey;
  const unknown = `and it is out of ${player}'s sight`;
  const taken = new Set([...world.doors(), ...view.doors()].map(({ id }) => id));
  const newId = idMaker((id) => taken.has(id));
  const walls = world.walls();
  for (const wall of walls) {
    const { a, b } = wall;
    const risk = survey.riskOf([wall]);
    const isPlain = wall.blocksSight && wall.blocksMovement && !wall.terrain && !wall.blocksFrom && distance(a, b) > 0;
    if (risk !== undefined && random.chance(0.6)) {
      yield {
        risk,
        cause: () => `the wall ${ends(wall)} is gone, ${unknown}`,
        apply: (twin) => twin.editWalls({ remove: [{ a, b }] }),
      };
    } else if (risk === undefined && isPlain && random.chance(0.3)) {
      const door = { id: newId(), a, b, secret: true };
      yield {
        risk: DOUBTFUL,
        cause: () => `the wall ${ends(wall)} is a secret door, and ${player} has not discovered it`,
        apply: (twin) =>
          twin.batch(() => {
            twin.editWalls({ remove: [{ a, b }] });
            twin.addDoor(door);
          }),
      };
    }
  }
  for (let count = 0; count < 30; count++) {
    const a = survey.outOfSight();
    const segment = a && { a, b: survey.beside(a) };
    const risk = segment && survey.riskOf([segment]);
    if (!segment || risk === undefined) continue;
    const id = count % 5 === 0 ? newId() : undefined;
    yield {
      risk,
      cause: () => `there is one more ${id ? 'door' : 'wall'} ${ends(segment)}, ${unknown}`,
      apply: (twin) => (id ? twin.addDoor({ id, ...segment }) : twin.editWalls({ add: [segment] })),
    };
  }
}

function* pieceChanges(survey: VectorSurvey, random: Random): Iterable<Change> {
  const { world, player, view } = survey;
  const unknown = `and it is out of ${player}'s sight`;
  const known = new Map(view.pieces().map(({ id, fog }) => [id, fog]));
  for (const { id } of world.overview().pieces()) {
    const piece = world.piece(id) as Piece;
    const outline = pieceOutline(piece);
    const change = (risk: Change['risk'] | undefined, words: string, changes?: PieceChanges): Change[] => {
      const apply = (twin: VectorWorld) => (changes ? twin.updatePiece(id, changes) : twin.removePiece(id));
      return risk === undefined
        ? []
        : [{ risk, cause: () => `the ${piece.kind} ${quote(id)} ${words}, ${unknown}`, apply }];
    };
    if (piece.kind === 'barrier') {
      const [index, old = []] = [random.below(outline.length), piece.broken];
      const isBroken = old.includes(index);
      const broken = isBroken ? old.filter((other) => other !== index) : [...old, index];
      yield* change(survey.riskOf([outline[index]]), `is ${isBroken ? 'whole' : 'broken'} ${ends(outline[index])}`, {
        broken,
      });
    }
    if (known.get(id) === 'visible') continue;
    const [risk, data] = [survey.riskOf(outline), random.otherData(piece.data)];
    yield* change(CERTAIN, `has the data ${quote(data)}`, { data });
    if (piece.kind !== 'barrier') {
      const state = piece.state === 'faded' ? 'active' : 'faded';
      yield* change(risk, `is ${state}`, { state });
    }
    if (random.chance(0.4)) yield* change(risk, 'is gone');
  }
  const newId = idMaker((id) => world.piece(id) ?? known.get(id));
  for (const at of [survey.outOfSight(), survey.outOfSight()].filter((place) => place !== undefined)) {
    const smoke = { id: newId(), kind: 'smoke', ...at, radius: survey.stride / 3 } as const;
    const risk = survey.riskOf(pieceOutline(smoke));
    if (risk === undefined) continue;
    yield {
      risk,
      cause: () => `there is smoke at ${placeName(at)}, ${unknown}`,
      apply: (twin) => twin.addPiece(smoke),
    };
  }
}

/** A view has light, but no lamps. By daylight one that stands in sight is left alone, since a game may draw it. */
function* lampChanges(survey: VectorSurvey, random: Random): Iterable<Change> {
  const { world, player } = survey;
  const unknown = `and ${player} sees none of its light`;
  const lamps = world.lights();
  for (const lamp of lamps) {
    const risk = survey.riskOf([{ a: lamp, b: lamp }]);
    if (risk === undefined) continue;
    const name = `the light ${quote(lamp.id)} at ${placeName(lamp)}`;
    const colour = lamp.colour === 'teal' ? 'red' : 'teal';
    yield {
      risk,
      cause: () => `${name} is ${colour}, ${unknown}`,
      apply: (twin) => twin.setLight({ ...lamp, colour }),
    };
    if (random.chance(0.5))
      yield { risk, cause: () => `${name} is gone, ${unknown}`, apply: (twin) => twin.removeLight(lamp.id) };
  }
  const newId = idMaker((id) => lamps.some((lamp) => lamp.id === id));
  for (const at of [survey.outOfSight(), survey.outOfSight()].filter((place) => place !== undefined)) {
    const lamp = { radius: survey.stride, ...random.pick(lamps), ...at, id: newId() };
    yield {
      risk: world.options.dark ? LIKELY : CERTAIN,
      cause: () => `there is one more light at ${placeName(at)}, ${unknown}`,
      apply: (twin) => twin.setLight(lamp),
    };
  }
}

function* knowledgeChanges(survey: VectorSurvey, random: Random): Iterable<Change> {
  const { world, player } = survey;
  for (const other of world.players().filter((name) => name !== player)) {
    const unknown = cannotKnow(player, other);
    if (random.chance(0.5)) yield forgetting(player, other);
    const [centre, half] = [survey.anywhere(), survey.stride * random.pick([1, 4, 12])];
    const area = { x: centre.x - half, y: centre.y - half, width: 2 * half, height: 2 * half };
    yield {
      risk: CERTAIN,
      cause: () => `${other} knows the map around ${placeName(centre)}, ${unknown}`,
      apply: (twin) => twin.reveal(other, area),
    };
    for (const { id } of world.doors().filter(({ secret }) => secret)) {
      yield {
        risk: CERTAIN,
        cause: () => `${other} has discovered the door ${quote(id)}, ${unknown}`,
        apply: (twin) => twin.discover(other, id),
      };
    }
  }
}

/** A save holds the level and the edits since. Those edits that the original lacks are moved into the level. */
function withOwnLevel(twin: SavedWalls2, original: SavedWalls2): SavedWalls2 {
  const { level } = twin;
  const [removed, removedBefore] = [twin, original].map(({ walls }) => new Set(walls.removed));
  const kept = [...level.walls.keys()].filter((index) => !removed.has(index) || removedBefore.has(index));
  const addedBefore = new Set(original.walls.added.map((wall) => JSON.stringify(wall)));
  const isNew = (wall: Segment) => !addedBefore.has(JSON.stringify(wall));
  const doors = movedEdits(level.doors, twin.doors, original.doors);
  const lights = movedEdits(level.lights ?? [], twin.lights, original.lights);
  return {
    ...twin,
    level: {
      ...level,
      walls: [...kept.map((index) => level.walls[index]), ...twin.walls.added.filter(isNew)],
      doors: doors.given,
      lights: lights.given.length > 0 ? lights.given : level.lights && [],
    },
    walls: {
      removed: kept.flatMap((index, newIndex) => (removed.has(index) ? newIndex : [])),
      added: twin.walls.added.filter((wall) => !isNew(wall)),
    },
    doors: { ...twin.doors, ...doors.edits },
    lights: lights.edits,
  };
}

interface Edits<Item> {
  readonly removed: readonly string[];
  readonly added: readonly Item[];
}

function movedEdits<Item extends { readonly id: string }>(
  given: readonly Item[],
  twin: Edits<Item>,
  original: Edits<Item>,
) {
  const editedBefore = new Set([...original.removed, ...original.added.map(({ id }) => id)]);
  const gone = new Set(twin.removed.filter((id) => !editedBefore.has(id)));
  return {
    given: [...given.filter(({ id }) => !gone.has(id)), ...twin.added.filter(({ id }) => !editedBefore.has(id))],
    edits: {
      removed: twin.removed.filter((id) => editedBefore.has(id)),
      added: twin.added.filter(({ id }) => editedBefore.has(id)),
    },
  };
}
