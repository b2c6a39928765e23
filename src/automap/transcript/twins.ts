// Twins are rooms with one name and one description. Each arrival in one that nothing identifies is charted as a new
// room. This file joins two such rooms when their exits show them to be one:
//
//   Hall ─north→ Tunnel ─north→ Tunnel 2 ─south→ Tunnel 3 ─south→ Hall
//
// Tunnel lies north of Hall, and so does Tunnel 3, so they are one. In a maze the reasoning stops there, since its
// passages need not lead back the way they came. Elsewhere it goes on from the room that has just been identified.
import { opposite } from '../../rooms/directions.js';
import type { Chart, ChartRoom } from './chart.js';

/** Among more rooms of one name than this, none is found by ruling out the others. */
const MAX_ELIMINATED = 20;
const MAZE = /\b(maze|labyrinth\w*|twist(y|ing)|alike|identical)\b/i;

export const isMaze = ({ name, description = '' }: ChartRoom): boolean => MAZE.test(`${name} ${description}`);

/** Whether nothing that the game has printed tells them apart. */
export const lookAlike = (a: ChartRoom, b: ChartRoom): boolean =>
  a.name === b.name &&
  (!a.appearances.length || !b.appearances.length || a.appearances.some((each) => b.appearances.includes(each)));

export const leads = (from: ChartRoom, way: string | undefined, to: ChartRoom): boolean =>
  from.exits.some((exit) => exit.way === way && exit.to === to.id);

/** Merges two rooms, and then the rooms that their like exits lead to. If any pair cannot be one, nothing changes. */
export function tryMerge(chart: Chart, one: string, other: string): boolean {
  const { mark } = chart;
  const pairs = [[one, other]];
  for (const pair of pairs) {
    const [keep, drop] = pair.map((id) => chart.room(id)).sort((a, b) => a.order - b.order);
    if (keep === drop) continue;
    const areNeighbours = keep.exits.some(({ to }) => to === drop.id) || drop.exits.some(({ to }) => to === keep.id);
    // Neighbours may turn out to be one room with a loop, but that is never assumed.
    if (!lookAlike(keep, drop) || drop.order === 0 || (areNeighbours && pair === pairs[0])) {
      chart.rewind(mark);
      return false;
    }
    for (const exit of drop.exits) {
      const like = keep.exits.find(({ way }) => way === exit.way);
      if (like) pairs.push([like.to, exit.to]);
    }
    chart.merge(keep.id, drop.id);
  }
  return true;
}

/**
 * A brief game showed only this room's name, so it is one of those that were described before. If its exits rule out
 * all of them but one, it is that one.
 */
export function mergeByElimination(chart: Chart, id: string): void {
  const [room, { mark }] = [chart.room(id), chart];
  const named = chart.named(room.name);
  if (room.appearances.length > 0 || named.size > MAX_ELIMINATED) return;
  const described = [...named].map((each) => chart.room(each)).filter(({ appearances }) => appearances.length > 0);
  if (described.some(isMaze)) return;
  const possible = described.filter((other) => {
    const fits = tryMerge(chart, other.id, room.id);
    chart.rewind(mark);
    return fits;
  });
  if (possible.length === 1) tryMerge(chart, possible[0].id, room.id);
}

/** Call it when an exit has been found from a room that may be on the chart twice. */
export function mergeByExit(chart: Chart, fromId: string, way: string, toId: string): void {
  if (lookAlike(chart.room(fromId), chart.room(toId))) return;
  const exits = [{ fromId, way, toId }];
  for (const exit of exits) {
    const [from, to] = [chart.room(exit.fromId), chart.room(exit.toId)];
    const behind = to.exits.filter(({ way }) => way === opposite(exit.way)).map(({ to }) => chart.room(to));
    // Many rooms of a maze may lead out by the same exit.
    const beside = isMaze(from) ? [] : chart.leadingTo(to.id).filter((room) => leads(room, exit.way, to));
    const same = [...behind, ...beside].find((room) => room !== from && tryMerge(chart, room.id, from.id));
    if (!same) continue;
    const merged = chart.room(from.id);
    for (const room of chart.leadingTo(merged.id)) {
      if (isMaze(room) || chart.named(room.name).size < 2) continue;
      for (const { way, to } of room.exits) if (to === merged.id) exits.push({ fromId: room.id, way, toId: to });
    }
  }
}
