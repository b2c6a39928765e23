import type { PropertyDeclarations, PropertyValues } from 'lit';
import { pathFromAnywhere } from '../../board/footing.js';
import type { Point } from '../../core/point.js';
import type { SeenEntity } from '../../core/sightings.js';
import { checkShownLights, type ShownLight } from '../../draw/vector/lamps.js';
import type { Part, Pen, Shape } from '../../draw/vector/shape.js';
import { checkedPicture } from '../../draw/vector/svg.js';
import { pathLayer } from '../../draw/vector/tokens.js';
import { viewScene } from '../../draw/vector/view-scene.js';
import { toggledState, type VectorDoorState } from '../../vector/doors.js';
import { onMap, type Size } from '../../vector/geometry/plane.js';
import type { VectorChange } from '../../vector/knowledge.js';
import type { VectorPicture } from '../../vector/level.js';
import type { VectorView } from '../../vector/view.js';
import { MAP_LABELS } from './labels.js';
import { MapElement } from './map-element.js';

/** The detail of `fog-wall-door`: the player pressed a door that they have seen. */
export interface WallDoorToggle {
  readonly id: string;
  /** The state as last seen, and the one that the press asks for. They are the same for a locked door. */
  readonly state: VectorDoorState;
  readonly next: VectorDoorState;
  readonly fog: 'visible' | 'remembered';
}

/** The detail of `fog-wall-travel`: the way that the player would send one of their entities, with both ends. */
export interface WallTravel {
  readonly entity: string;
  readonly path: readonly Point[];
}

/** `<fog-wall-map>` shows what one player knows of a wall map. It changes nothing: it asks, through events. */
export class FogWallMap extends MapElement<VectorView, VectorChange> {
  static override properties: PropertyDeclarations = {
    picture: { attribute: false },
    lights: { attribute: false },
    radius: { type: Number },
  };

  /** The level's picture. It is masked to what was explored, but the page holds all of it. */
  declare picture: VectorPicture | undefined;
  /** The lamps to show on an overview, such as `world.lights()`. A player's view ignores them. */
  declare lights: readonly ShownLight[] | undefined;
  /** How far previewed paths keep from walls. Defaults to the entity's own radius, as in `travel`, or else 0. */
  declare radius: number | undefined;

  protected readonly defaultLabels = MAP_LABELS;
  #picture: VectorPicture | undefined;
  #lights: readonly ShownLight[] = [];

  protected get size(): Size | undefined {
    return this.view;
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    if (changed.has('picture')) this.#picture = checkedPicture(this.picture);
    if (changed.has('lights')) this.#lights = checkShownLights(this.lights);
  }

  protected scene(view: VectorView, pen: Pen): Shape {
    const [entity, to] = [this.#own(this.selectedAgent), this.hover];
    const question = entity && to && onMap(view, to) ? { from: entity, to, radius: this.#radiusOf(entity) } : undefined;
    const preview = this.preview.get(question, ({ from, to, radius }) => this.#path(from, to, radius));
    const extras = {
      picture: this.#picture,
      lights: this.#lights,
      prefix: 'fog',
      selected: entity?.id,
      preview: pathLayer(preview, pen),
    };
    return viewScene(view, pen, extras);
  }

  /** Pieces take no clicks here, so that a door under smoke can still be reached. */
  protected override pressable(part: Part): boolean {
    return part.type === 'door' || (part.type === 'agent' && !!this.#own(part.id));
  }

  protected press(part: Part): void {
    if (part.type === 'agent') this.select(this.isSelected(part) ? undefined : part);
    const door = part.type === 'door' && this.view?.doors().find(({ id }) => id === part.id);
    if (!door) return;
    this.emit<WallDoorToggle>('fog-wall-door', {
      id: door.id,
      state: door.state,
      next: toggledState(door),
      fog: door.fog,
    });
  }

  protected pressGround(at: Point): void {
    const entity = this.#own(this.selectedAgent);
    if (!entity || !this.view || !onMap(this.view, at)) this.select(undefined);
    else if (!this.#walk(entity, at)) {
      this.hover = at;
      this.refuse('noWay');
    }
  }

  protected key(event: KeyboardEvent, part: Part | undefined): boolean {
    const entity = this.#own(part ? (part.type === 'agent' ? part.id : undefined) : this.selectedAgent);
    const by = this.nudge(event);
    if (!entity || !by || event.ctrlKey || event.metaKey || event.altKey) return false;
    const to = this.onMap({ x: entity.x + by.x, y: entity.y + by.y });
    // A key is one straight step, never the long way round a wall.
    // An entity that stands too near a wall first steps clear of it.
    const radius = this.#radiusOf(entity);
    const path = this.#path(entity, to, radius);
    const isStraight = path?.length === 2 || (path?.length === 3 && !this.#search(entity, entity, radius));
    if (isStraight && this.#walk(entity, to)) this.keepInView(to);
    else this.refuse('noWay');
    return true;
  }

  #walk(entity: SeenEntity, to: Point): boolean {
    const path = this.#path(entity, to, this.#radiusOf(entity));
    if (path) this.emit<WallTravel>('fog-wall-travel', { entity: entity.id, path });
    return !!path;
  }

  #radiusOf(entity: SeenEntity): number {
    return this.radius ?? entity.radius ?? 0;
  }

  #path(from: Point, to: Point, radius: number | undefined): readonly Point[] | undefined {
    return pathFromAnywhere((...question) => this.#search(...question), from, to, radius);
  }

  #search(from: Point, to: Point, radius: number | undefined): readonly Point[] | undefined {
    // Behind a cone lies ground that was never seen, so a path may try it. The game decides what is legal.
    return this.view?.findPath(from, to, { radius, unseen: 'open' });
  }

  #own(id: string | undefined): SeenEntity | undefined {
    const { view } = this;
    const entity = id === undefined ? undefined : view?.entity(id);
    return view?.player === undefined || entity?.owner === view.player ? entity : undefined;
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    'fog-wall-door': CustomEvent<WallDoorToggle>;
    'fog-wall-travel': CustomEvent<WallTravel>;
  }
}
