import type { ReactiveElement } from 'lit';
import type { Board } from '../../board/board.js';
import { type Agent, type Page, stateOn } from '../../board/page.js';
import { INTERNALS } from '../../core/internals.js';
import { type Point, samePoint } from '../../core/point.js';
import type { Moment } from '../../draw/vector/board-scene.js';
import { between, distance, TURN } from '../../vector/geometry/plane.js';
import { clamp } from '../pan-zoom.js';
import { prefersReducedMotion } from '../theme.js';

/** Milliseconds. */
const DOORS = 450;
const WALK = 900;

interface Trip {
  readonly from: Agent | undefined;
  readonly to: Agent;
  readonly path?: readonly Point[];
  /** Whether it walks before the doors change, because they shut behind it. */
  readonly early?: boolean;
}

/** Plays a walk on an element, which has the attribute `walking` meanwhile. */
export class WalkPlayer {
  readonly #element: ReactiveElement;
  #walk: Walk | undefined;
  #start = 0;
  #frame = 0;

  constructor(element: ReactiveElement) {
    this.#element = element;
  }

  play(board: Board, from: Page, to: Page): void {
    this.#walk = prefersReducedMotion() ? undefined : new Walk(board, from, to);
    this.#start = performance.now();
  }

  stop(): void {
    this.#walk = undefined;
  }

  /** What to draw now, if a walk is under way. It then asks for the next frame. */
  nextMoment(): Moment | undefined {
    const time = performance.now() - this.#start;
    const moment = this.#walk && time < this.#walk.duration ? this.#walk.at(time) : undefined;
    this.#element.toggleAttribute('walking', !!moment);
    cancelAnimationFrame(this.#frame);
    if (moment) this.#frame = requestAnimationFrame(() => this.#element.requestUpdate());
    return moment;
  }
}

/** The way from one page to another. An agent that has no path fades out and in, and never crosses a wall. */
export class Walk {
  readonly duration: number;
  readonly #from: Page;
  readonly #to: Page;
  readonly #trips: readonly Trip[];
  readonly #doorsChange: number;

  constructor(board: Board, from: Page, to: Page) {
    [this.#from, this.#to] = [from, to];
    const earlier = new Map(from.agents.map((agent) => [agent.id, agent]));
    const route = (page: Page, trip: Trip) => {
      if (!trip.from || samePoint(trip.from, trip.to)) return trip.from && [trip.to];
      const world = board[INTERNALS].stage.set(page);
      // An agent that was put close to a wall still has a way, if not at its full width.
      return world.findPath(trip.from, trip.to, { radius: trip.to.radius }) ?? world.findPath(trip.from, trip.to);
    };
    this.#trips = to.agents
      .map((agent): Trip => ({ from: earlier.get(agent.id), to: agent }))
      .map((trip) => ({ ...trip, path: route(to, trip) }))
      .map((trip) => (trip.path || !trip.from ? trip : { ...trip, path: route(from, trip), early: true }));
    const doorsMove = board.level.doors.some((door) => stateOn(from, door) !== stateOn(to, door));
    this.#doorsChange = this.#trips.some(({ early, path }) => early && path) ? WALK : 0;
    this.duration = this.#doorsChange + (doorsMove ? DOORS : 0) + WALK;
  }

  at(time: number): Moment {
    const agents = this.#trips.map((trip) =>
      pose(trip, clamp((time - (trip.early && trip.path ? 0 : this.duration - WALK)) / WALK, 0, 1)),
    );
    return { page: time < this.#doorsChange ? this.#from : this.#to, agents };
  }
}

function pose({ from, to, path }: Trip, progress: number): Moment['agents'][number] {
  if (progress === 1) return to;
  if (!from) return { ...to, opacity: progress };
  if (progress === 0) return from;
  if (!path) return { ...(progress < 0.5 ? from : to), opacity: Math.abs(2 * progress - 1) };
  const eased = progress * progress * (3 - 2 * progress);
  const turn = (to.facing ?? 0) - (from.facing ?? 0);
  if (path.length === 1 && turn === 0) return to;
  const facing = (from.facing ?? 0) + (turn - TURN * Math.round(turn / TURN)) * eased;
  return { ...to, ...pointAlong(path, eased), ...(turn !== 0 && { facing }) };
}

function pointAlong(path: readonly Point[], share: number): Point {
  const lengths = path.slice(1).map((end, index) => distance(path[index], end));
  let left = share * lengths.reduce((sum, length) => sum + length, 0);
  for (const [index, length] of lengths.entries()) {
    if (left < length) return between(path[index], path[index + 1], left / length);
    left -= length;
  }
  const { x, y } = path[path.length - 1];
  return { x, y };
}
