// The clues by which a room that the game shows is found among those on the chart.
import { COMPASS, opposite } from '../../rooms/directions.js';
import type { Chart, ChartRoom } from './chart.js';
import type { Sighting } from './events.js';
import { isMaze, leads, lookAlike } from './twins.js';

/** How many rooms around the player are searched for the one that lies a step away. */
const MAX_SEARCHED = 60;

/** `appearance` is undefined if the game showed only the name. */
export type Seen = Sighting & { readonly appearance?: string };

/** The rooms that have appeared like this, or else the only one of the name if it has never been described. */
export function candidates(chart: Chart, name: string, appearance: string): ReadonlySet<string> {
  const named = chart.named(name);
  const isUndescribed = named.size === 1 && !chart.room([...named][0]).appearances.length;
  return isUndescribed ? named : chart.appearing(appearance);
}

/** Whether the description is known, but not as this room's. One that is new may be this room's, changed. */
export function isOfAnother(chart: Chart, room: ChartRoom, appearance: string | undefined): boolean {
  if (!appearance || !room.appearances.length || room.appearances.includes(appearance)) return false;
  return chart.appearing(appearance).size > 0;
}

/** The room of that name from which the opposite exit leads to `from`. */
export function roomBehind(chart: Chart, from: ChartRoom, way: string, { name, appearance }: Seen) {
  const behind = chart.leadingTo(from.id).filter((room) => {
    if (room.name !== name || room === from || !leads(room, opposite(way), from)) return false;
    if (name !== from.name) return !isOfAnother(chart, room, appearance) && !(isMaze(room) && isMaze(from));
    // Among rooms of one name it takes more: a description of its own, or a brief game's sign of a later visit.
    if (appearance) return room.appearances.includes(appearance) && !lookAlike(room, from);
    return room.appearances.length > 0 && !isMaze(room);
  });
  return behind.length === 1 ? behind[0] : undefined;
}

/** The room that lies one step that way, if the known compass exits around `from` put exactly one there. */
export function roomAcross(chart: Chart, from: ChartRoom, way: string): ChartRoom | undefined {
  const goal = COMPASS.get(way);
  const places = new Map([[from, { x: 0, y: 0 }]]);
  for (const [room, { x, y }] of places) {
    if (!goal || places.size > MAX_SEARCHED || isMaze(room)) continue;
    const ahead = room.exits.map(({ way, to }) => [chart.room(to), way] as const);
    const behind = chart
      .leadingTo(room.id)
      .flatMap((other) =>
        other.exits.filter(({ to }) => to === room.id).map(({ way }) => [other, opposite(way)] as const),
      );
    for (const [other, direction] of [...ahead, ...behind]) {
      const step = COMPASS.get(direction ?? '');
      if (step && !places.has(other)) places.set(other, { x: x + step.x, y: y + step.y });
    }
  }
  const there = [...places].filter(([room, { x, y }]) => x === goal?.x && y === goal.y && !isMaze(room));
  return there.length === 1 ? there[0][0] : undefined;
}
