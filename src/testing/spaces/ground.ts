// Hidden changes to the tiles of a grid.
import { quote } from '../../core/errors.js';
import type { Point } from '../../core/point.js';
import { doorId } from '../../grid/level.js';
import type { TileKind } from '../../grid/tiles.js';
import { CERTAIN, contrast, LIKELY, placeName, type Risk } from '../change.js';
import type { Random } from '../random.js';
import type { GridChange, GridSurvey } from './grid-survey.js';

const looksOf = ({ name, disguise = name }: TileKind) => disguise;

/** Puts secrets under what looks plain, and takes them from under their disguises. */
export function* disguiseChanges(survey: GridSurvey, random: Random): Iterable<GridChange> {
  const { world, player, known, kinds } = survey;
  const lookAlikes = new Map(
    kinds.map((kind) => [kind, kinds.filter((other) => other !== kind && looksOf(other) === looksOf(kind))]),
  );
  const canPut = doorRule(survey);
  for (const at of survey.cells) {
    const real = survey.kindAt(at);
    const kind = random.pick(lookAlikes.get(real) ?? []);
    if (!kind || known.discovered(at) || known.tile(at) !== looksOf(real) || random.chance(0.2)) continue;
    // What looks like a door is seen whole, with its cells and its state.
    const looksLikeDoor = world.tileKind(looksOf(real))?.door;
    if (!looksLikeDoor && !canPut(kind, at)) continue;
    const what = `is ${quote(kind.name)} and not ${quote(real.name)}`;
    yield {
      risk: looksLikeDoor ? LIKELY : CERTAIN,
      cause: () => `the cell at ${placeName(at)} ${what}, and to ${player} both look like ${quote(looksOf(real))}`,
      apply: (twin) => twin.setTile(at, kind.name),
    };
  }
}

/** Gives the cells out of sight other kinds: one that treats sight alike, and where that may not show, any. */
export function* groundChanges(survey: GridSurvey, random: Random): Iterable<GridChange> {
  const { world, player, known, kinds } = survey;
  const { dark, wallDepth } = world.options;
  const opticsOf = (kind: TileKind) => {
    const { blocksSight, blocksMovement, elevation = 0, height = 0, light, lightColour } = kind;
    const isWall = blocksSight && blocksMovement;
    const stopsDeepSight = wallDepth > 1 && isWall && world.tileKind(looksOf(kind))?.door !== undefined;
    return [blocksSight, isWall, stopsDeepSight, elevation, height, dark && [light, lightColour]].join();
  };
  const optics = new Map(kinds.map((kind) => [kind, opticsOf(kind)]));
  const inUse = [...new Set(survey.cells.map((at) => survey.kindAt(at)))];
  const canPut = doorRule(survey);
  /** Mostly a kind that the game has on this map, and seldom a door. */
  const choose = (at: Point, fits: (kind: TileKind) => boolean) => {
    const real = survey.kindAt(at);
    const mayBeDoor = random.chance(0.2);
    const isChoice = (kind: TileKind) => kind !== real && fits(kind) && (!kind.door || (mayBeDoor && canPut(kind, at)));
    return (random.chance(0.95) && random.pick(inUse.filter(isChoice))) || random.pick(kinds.filter(isChoice));
  };
  const change = (at: Point, { name }: TileKind, risk: Risk): GridChange => ({
    risk,
    cause() {
      const remembered = known.tile(at);
      const words = contrast(player, quote(name), quote(survey.kindAt(at).name), remembered && quote(remembered));
      return `the cell at ${placeName(at)} ${words}`;
    },
    apply: (twin) => twin.setTile(at, name),
  });

  for (const at of survey.outOfSight) {
    const real = survey.kindAt(at);
    // Most doors stay, to be in another state.
    if (random.chance(real.door ? 0.7 : 0.1)) continue;
    const risk = survey.riskAt(at);
    const isAlike = (kind: TileKind) => optics.get(kind) === optics.get(real);
    // A door within reach is left to the riskier change, which comes after that of its state.
    const safe = risk === CERTAIN ? choose(at, () => true) : real.door ? undefined : choose(at, isAlike);
    if (safe) yield change(at, safe, CERTAIN);
    const bold = risk !== CERTAIN && random.chance(safe ? 0.3 : 1) ? choose(at, (kind) => !isAlike(kind)) : undefined;
    if (bold) yield change(at, bold, risk);
  }
}

/** A door tile that is set on a door, or on the cell that a door is named after, would change all of that door. */
function doorRule({ world }: GridSurvey): (kind: TileKind, at: Point) => boolean {
  const ids = new Set(world.doors().map(({ id }) => id));
  return (kind, at) => !kind.door || !(world.doorAt(at) || ids.has(doorId(at)));
}
