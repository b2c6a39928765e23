import { samePoint } from '../core/point.js';
import { isShut } from './doors.js';
import { doorExtent, doorOutline } from './extents.js';
import { extentsMeet, grown, type Ring, segmentExtent } from './geometry/rings.js';
import { spansIn } from './geometry/spans.js';
import type { Lost } from './gone.js';
import type { Knowledge } from './knowledge.js';
import { extentNear, fillIn, forgetArea, type Survey } from './memory/areas.js';
import { exploredRings } from './memory/explored.js';
import {
  byEnds,
  joinStretches,
  learnWalls,
  roundStretches,
  type Stretch,
  stretch,
  stretchOf,
  unlearnWall,
  wallsOn,
  withoutGap,
} from './memory/stretches.js';
import { allUnseen, exploredSpans } from './memory/unseen.js';
import { SOLID } from './mesh/masks.js';
import type { Door } from './mesh/obstacles.js';
import type { Eye } from './sight/eye.js';
import { exploreSight, ringsOf } from './sight/zones.js';
import type { Truth } from './truth.js';
import { sameEnds } from './walls.js';

/** Keeps what one player remembers of the map itself: the ground, the walls, and which doors are no secret to them. */
export class Recollection {
  /** The secret doors that the player knows to be doors. */
  readonly discovered = new Set<string>();
  readonly #knowledge: Knowledge;
  readonly #truth: Truth;
  /** The walls that each entity last showed. */
  readonly #shown = new Map<string, readonly Stretch[]>();

  constructor(knowledge: Knowledge, truth: Truth) {
    this.#knowledge = knowledge;
    this.#truth = truth;
  }

  /** Takes in what an entity sees. Without an eye, it no longer sees for this player. */
  look(id: string, eye: Eye | undefined): void {
    const knowledge = this.#knowledge;
    const { sights, walls, rounding, quad } = knowledge;
    const old = sights.items.get(id);
    sights.set(id, eye?.sight);
    if (!eye) {
      this.#shown.delete(id);
      return;
    }
    // Learning the same thing twice could round differently, and so betray the unseen change that led to a second look.
    knowledge.unseen = exploreSight(knowledge.unseen, quad, old, eye.sight);
    const [before, seen] = [this.#shown.get(id), eye.walls(this.discovered)];
    for (const lost of this.#truth.gone.near(eye.extent)) this.#miss(lost, eye, seen);
    const isSame = before?.length === seen.length && seen.every((wall, index) => byEnds(wall, before[index]) === 0);
    if (!isSame) learnWalls(walls, seen, rounding.step);
    this.#shown.set(id, seen);
  }

  /** For a loaded player, who already remembers what they see. */
  resume(id: string, eye: Eye): void {
    this.#knowledge.sights.set(id, eye.sight);
    this.#shown.set(id, eye.walls(this.discovered));
  }

  /** Whether the player still has a wall or a door that is gone. */
  believesIn(lost: Lost): boolean {
    const { walls, doors, rounding } = this.#knowledge;
    if (lost.door === undefined) return wallsOn(walls, this.#rounded(lost), rounding.step).length > 0;
    const known = doors.items.get(lost.door);
    return known !== undefined && sameEnds(known, lost);
  }

  /** Whether a door passes for wall. */
  isDisguised({ id, secret, state }: Door): boolean {
    return secret && isShut(state) && !this.discovered.has(id);
  }

  /** Returns whether it was a secret until now. */
  discover(door: Door): boolean {
    if (!door.secret || this.discovered.has(door.id)) return false;
    this.discovered.add(door.id);
    this.#unmask(door);
    return true;
  }

  /** Hands over an area, in steps, as it is now. */
  reveal(area: readonly Ring[]): void {
    const { walls, doors, pieces, level, rounding } = this.#truth;
    const extent = extentNear(this.#knowledge, area);
    const stretches = walls
      .near(extent)
      .map(stretchOf)
      .filter(({ a, b, mask }) => mask && !samePoint(a, b));
    const near = [...doors.values()].filter((door) => extentsMeet(doorExtent(door), extent));
    // Joined, so that it shows neither how the walls were drawn nor where a secret door begins.
    const all = [...stretches, ...this.#disguises(near)].sort(byEnds);
    this.#fillIn({
      area,
      covers: (segment) => spansIn(area, segment),
      walls: joinStretches(all, level, rounding.step / 1000),
      doors: near,
      pieces: [...pieces.values()],
    });
  }

  /** Fills what was never seen from another player's memory, without that player's discoveries. */
  fillFrom(giver: Recollection): void {
    const { unseen, quad, walls, doors, pieces } = giver.#knowledge;
    const known = [...doors.items.values()];
    this.#fillIn({
      area: exploredRings(unseen, quad),
      covers: (segment) => exploredSpans(unseen, quad, segment),
      walls: [...[...walls.items.values()].map(stretchOf), ...this.#disguises(known)],
      doors: known,
      pieces: [...pieces.items.values()],
    });
    // The giver may have taken for wall what this player knows to be a door.
    for (const id of [...this.discovered].sort()) this.#unmask(this.#truth.doors.get(id) as Door);
  }

  /** What is out of sight in an area, or everywhere, becomes never seen. Each eye must then look again. */
  forget(area: readonly Ring[] | undefined): void {
    const knowledge = this.#knowledge;
    const { sights, walls, doors, pieces, quad } = knowledge;
    this.#shown.clear();
    this.#truth.gone.doubtAll();
    if (area) {
      forgetArea(
        knowledge,
        area,
        [...sights.items.keys()].sort().flatMap((id) => ringsOf(sights.items.get(id))),
      );
      return;
    }
    knowledge.unseen = allUnseen(quad);
    for (const table of [sights, walls, doors, pieces]) table.clear();
  }

  #disguises(doors: readonly Door[]): Stretch[] {
    return doors.filter((door) => this.isDisguised(door)).map((door) => stretch(door, SOLID));
  }

  #fillIn(survey: Survey): void {
    const doors = survey.doors.filter((door) => !this.isDisguised(door));
    for (const id of fillIn(this.#knowledge, { ...survey, doors })) {
      // A secret door that stands open is no secret.
      const door = this.#truth.doors.get(id);
      if (door) this.discover(door);
    }
  }

  /** Puts a door in the place of the wall that the player took it for. */
  #unmask(door: Door): void {
    const { walls, doors, rounding } = this.#knowledge;
    const wasSeen = unlearnWall(walls, this.#rounded(stretch(door, SOLID)), rounding.step);
    // It was seen shut, whatever it is now.
    if (wasSeen && !doors.items.has(door.id)) doors.set(door.id, { ...door, state: 'closed', fog: 'remembered' });
  }

  /** Unlearns what an eye shows to be gone. `seen` are the walls that it shows to be there. */
  #miss(lost: Lost, eye: Eye, seen: readonly Stretch[]): void {
    if (!this.believesIn(lost)) return;
    const { walls, doors, rounding } = this.#knowledge;
    if (lost.door !== undefined) {
      const outline = doorOutline(doors.items.get(lost.door) as Door);
      if (outline.some((segment) => eye.partsInSight(segment).length > 0)) doors.set(lost.door);
      return;
    }
    const extent = grown(segmentExtent(lost), 3 * rounding.step);
    let gaps = roundStretches(
      eye.partsInSight(lost).map((part) => ({ ...part, mask: lost.mask })),
      rounding,
    );
    for (const wall of seen) if (extentsMeet(segmentExtent(wall), extent)) gaps = withoutGap(gaps, wall, rounding.step);
    for (const gap of gaps) unlearnWall(walls, gap, rounding.step);
  }

  #rounded({ a, b, mask }: Stretch): Stretch {
    const { rounding } = this.#knowledge;
    return { a: rounding.round(a), b: rounding.round(b), mask };
  }
}
