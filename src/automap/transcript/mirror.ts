// Keeps a world in step with a chart. It changes only what the chart has changed, so the doors, items and exits that
// a program has added to the world stay.
import { exitsOf } from '../../rooms/level.js';
import type { RoomWorld } from '../../rooms/world.js';
import { Chart, type ChartExit, type ChartRoom } from './chart.js';
import { descriptionIn } from './description.js';

const missingFrom = (exits: readonly ChartExit[] = [], others: readonly ChartExit[] = []) =>
  exits.filter((exit) => !others.some(({ way, to }) => way === exit.way && to === exit.to));

export class Mirror {
  readonly chart = new Chart();
  readonly #world: RoomWorld;
  readonly #player: string;
  /** Each room of the chart as the world last got it. */
  readonly #written = new Map<string, ChartRoom>();

  /** The chart begins with the rooms that the world has. */
  constructor(world: RoomWorld, player: string) {
    [this.#world, this.#player] = [world, player];
    for (const room of world.level.rooms) {
      const { id, name, description } = room;
      const described = description === undefined ? undefined : descriptionIn([description]);
      const appearances = described ? [this.chart.appearanceOf(name, described)] : [];
      const exits = exitsOf(room).map(({ direction, to }) => ({ way: direction, to }));
      this.#written.set(id, this.chart.put({ id, name, description, appearances, exits, order: 0 }));
    }
    this.chart.changed.clear();
  }

  /** Whether the world has lost or gained, behind the chart's back, a room that the next `write` needs. */
  isOutdated(here: string | undefined): boolean {
    const rooms = [...this.chart.changed];
    const targets = rooms.flatMap((id) => this.chart.find(id)?.exits.map(({ to }) => to) ?? []);
    const needed = here === undefined ? [...rooms, ...targets] : [here, ...rooms, ...targets];
    return needed.some((id) => this.#written.has(id) !== (this.#world.room(id) !== undefined));
  }

  /** Writes the changes, and puts the player in `here`. */
  write(here: string): void {
    const [world, player, chart] = [this.#world, this.#player, this.chart];
    const changes = [...chart.changed]
      .map((id) => ({ id, old: this.#written.get(id), now: chart.find(id) }))
      .filter(({ old, now }) => old !== now);
    if (changes.length === 0 && here === world.roomOf(player)) return;
    const added = changes.filter(({ old }) => !old).map(({ id }) => id);
    chart.changed.clear();
    for (const { id, now } of changes) {
      if (now) this.#written.set(id, now);
      else this.#written.delete(id);
    }

    world.batch(() => {
      for (const { id, old, now } of changes) {
        if (!now) continue;
        const { name, description } = now;
        if (!old) world.addRoom({ id, name, description });
        else if (old.name !== name || old.description !== description) world.updateRoom(id, { name, description });
      }
      for (const { id, old, now } of changes) {
        for (const { way, to } of missingFrom(old?.exits, now?.exits)) world.removeExit(id, way, to);
        for (const { way, to } of missingFrom(now?.exits, old?.exits)) world.addExit(id, way, to);
      }
      world.enter(player, here);
      for (const { id, now } of changes) {
        if (now) continue;
        if (chart.survivorOf(id) === id) world.removeRoom(id);
        else world.mergeRooms(chart.survivorOf(id), id);
      }
      // The player is not in these rooms, so would not see their changes.
      const elsewhere = changes.map(({ id }) => id).filter((id) => id !== here);
      if (elsewhere.length > 0) world.reveal(player, elsewhere);
    });
    // A room that is told apart in hindsight was visited all the same.
    const unvisited = added.filter((id) => id !== here);
    if (unvisited.length > 0) for (const id of [...unvisited, here]) world.enter(player, id);
  }
}
