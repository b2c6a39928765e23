// What saves and packets are made of. The JSON of `worldState` is a stored format.
import { checkList, checkName, checkObject, refuse, unknownId } from '../core/check.js';
import { checkEntity, type Entity, snapshot } from '../core/entity.js';
import { type Json, type Reach, readReach, writeReach } from '../core/json.js';
import type { Point } from '../core/point.js';
import { byId, sortedIds } from '../core/sightings.js';
import { checkDoorState, type VectorDoorState } from './doors.js';
import { onMap, point } from './geometry.js';
import { Knowledge } from './knowledge.js';
import { checkPosition, type VectorLevel } from './level.js';
import type { Door } from './obstacles.js';
import { checkPiece, type Piece } from './pieces.js';
import { readRecords, toRecords } from './records.js';
import { knowledgeOf, VectorView } from './view.js';
import { partsOf, VectorWorld } from './world.js';

interface State {
  readonly level: VectorLevel;
  readonly sightRadius: Reach;
  /** Only those that are not as the level has them. */
  readonly doors: readonly { id: string; state: VectorDoorState }[];
  readonly pieces: readonly Piece[];
  readonly entities: readonly (Omit<Entity, 'sightRadius' | 'angle'> & {
    sightRadius?: Reach;
    angle?: Reach;
    home: Point;
  })[];
  readonly players: readonly {
    id: string;
    discovered: readonly string[];
    leavesGhost: readonly string[];
    view: { readonly [key: string]: Json };
  }[];
}

const BAD = 'bad-file';

export function worldState(world: VectorWorld): Json {
  const { truth, players, batches } = partsOf(world);
  batches.refuseInside('A world cannot be saved');
  const { level } = world;
  const state: State = {
    level,
    sightRadius: writeReach(truth.sightRadius),
    doors: level.doors.flatMap(({ id, state }) => (world.state(id) === state ? [] : { id, state: world.state(id) })),
    pieces: [...truth.pieces.values()].sort(byId),
    entities: [...truth.bodies.values()]
      .map(({ entity, home }) =>
        snapshot({ ...entity, sightRadius: writeReach(entity.sightRadius), angle: writeReach(entity.angle), home }),
      )
      .sort(byId),
    players: world.players().map((id) => {
      const { discovered, knowledge } = players.get(id);
      const view = Object.fromEntries(toRecords(knowledge));
      return { id, discovered: sortedIds(discovered), leavesGhost: sortedIds(knowledge.sightings.leavesGhost), view };
    }),
  };
  return state as unknown as Json;
}

export function restoreWorld(json: Json): VectorWorld {
  const state = checkObject(json as unknown as State, 'A saved world', undefined, BAD);
  const each = <T>(list: readonly T[], what: string) =>
    checkList(list, `The saved ${what}`, BAD).map((item) =>
      checkObject(item, `Each of the saved ${what}`, undefined, BAD),
    );
  const world = new VectorWorld(state.level, { sightRadius: readReach(state.sightRadius) });
  const { truth, players } = partsOf(world);
  const doorOf = (id: string): Door => truth.doors.get(id) ?? unknownId('door', id);

  for (const saved of each(state.doors, 'doors')) {
    const door = doorOf(saved.id);
    truth.setDoor({ ...door, state: checkDoorState(door, saved.state, BAD) });
  }
  for (const piece of each(state.pieces, 'pieces')) truth.setPiece(piece.id, checkPiece(piece));
  for (const { home, sightRadius, angle, ...rest } of each(state.entities, 'entities')) {
    const entity = checkEntity({ ...rest, sightRadius: readReach(sightRadius), angle: readReach(angle) });
    for (const at of [entity, checkPosition(home, 'The home of an entity', BAD)]) {
      if (!onMap(world.level, at)) refuse('Each saved entity', 'on the map', at, BAD);
    }
    truth.setBody(entity.id, { entity, home: point(home.x, home.y) });
  }
  for (const saved of each(state.players, 'players')) {
    const { discovered, knowledge } = players.get(checkName(saved.id, 'A player', BAD));
    const records = new Map(Object.entries(checkObject(saved.view, 'A saved view', undefined, BAD)));
    if (readRecords(knowledge, records, [])) refuse('A saved view', 'of the saved map', records.get('map'), BAD);
    for (const id of checkList(saved.discovered, 'The discovered doors', BAD)) discovered.add(doorOf(id).id);
    for (const id of checkList(saved.leavesGhost, 'The ghosts', BAD)) {
      knowledge.sightings.leavesGhost.add(checkName(id, 'The id of a ghost', BAD));
    }
  }
  players.resume();
  return world;
}

export const viewRecords = (view: VectorView): Map<string, Json> => toRecords(knowledgeOf(view));

/** Its size comes with the first records. */
export const emptyView = (player: string | undefined): VectorView =>
  new VectorView(player, new Knowledge({ width: 1, height: 1 }, false));

export function applyRecords(view: VectorView, changed: Map<string, Json>, removed: string[]): void {
  const knowledge = knowledgeOf(view);
  knowledge.commit(readRecords(knowledge, changed, removed));
  knowledge.listeners.deliver();
}
