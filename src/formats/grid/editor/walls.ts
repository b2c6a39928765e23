import type { Chooser } from './choices.js';
import { unreadDefaults } from './doubts.js';
import { classesOf, trueMarks } from './marks.js';
import { type Layer, layersOf, type Patch, pathOf } from './sheet.js';
import { anyWord, listed, wordsOf } from './words.js';

const WALL_WORDS = ['collision', 'blocking', 'wall', 'solid'];
const hasWallWord = anyWord(WALL_WORDS.join(' '));
// Beside a wall word, these mean that it is somebody else's wall, or only a picture.
const takesItBack = anyWord(
  'no non not enemy enemie npc monster mob bullet projectile camera shadow top deco decor decoration background bg',
);
const namesWall = (name = '') => hasWallWord(name) && !takesItBack(name);
const isPassable = anyWord('ladder water lava floor ground door stair empty');
const isDoubtful = anyWord('water lava ground floor ladder');

const namesObstacle = anyWord('obstacle collider collide collidable blocked blocker impassable unwalkable');
const SOLID = /^(collides|ge_collide|solid)$/i;
const OTHER_SOLID = /^(is_?)?(solid|wall|collides?|collision|collidable|blocked|blocking|obstacle|impassable)$/i;

const isWallLayer = ({ name, kind, groups, generated }: Layer) =>
  !generated && !takesItBack(name) && [name, kind, ...groups].some(namesWall);
const isJustWall = (name: string) => wordsOf(name).join(' ') === 'wall';
const isWallValue = ({ kind, group }: Patch) => namesWall(kind) || namesWall(group);
const wallMarks = (patch: Patch) => [...classesOf(patch).filter(isJustWall), ...trueMarks(patch.properties, SOLID)];
const isMarked = (patch: Patch) => wallMarks(patch).length > 0;
const wallTags = ({ tags = [] }: Patch) => tags.filter((tag) => namesWall(tag) || namesObstacle(tag));
const otherMarks = ({ properties, layer }: Patch) =>
  [properties, layer.properties].flatMap((own) => trueMarks(own, OTHER_SOLID));
const isObstacleLayer = ({ name, kind, generated }: Layer) =>
  !generated && !takesItBack(name) && [name, kind].some(namesObstacle);

/** An object that is called a wall and nothing else. It is one, whatever else is. */
function isWallObject(patch: Patch): boolean {
  const { layer, id, kind, name = '' } = patch;
  if (layer.holds !== 'objects' || layer.objects[id].outline.length < 2 || takesItBack(layer.name)) return false;
  return classesOf(patch).some(isJustWall) || (!kind && wordsOf(name).length === 1 && hasWallWord(name));
}

const objectMarks = (patch: Patch) => (isMarked(patch) ? wallMarks(patch) : [patch.name ?? '']);
const layerNames = (patches: readonly Patch[]) => listed(layersOf(patches).map(pathOf));

interface Rule {
  readonly found: readonly Patch[];
  describe(found: readonly Patch[]): string;
  /** Whether it goes by the names of layers, which may compete. */
  readonly byName?: boolean;
}

/** The rules, in the order in which they are tried. */
function rules(patches: readonly Patch[]): Rule[] {
  const [tiles, values, objects] = ['tiles', 'values', 'objects'].map((holds) =>
    patches.filter(({ layer }) => layer.holds === holds),
  );
  const named = new Set(layersOf(patches).filter(isWallLayer));
  const marks = (found: readonly Patch[], of = wallMarks) => listed(found.flatMap(of));
  const valueNames = (found: readonly Patch[]) => listed(found.map(({ kind, id }) => kind || `${id}`));
  // An IntGrid layer called Collisions holds ladders and water too, so its values have the last word.
  const explicit = new Set(layersOf(values.filter(isWallValue)));
  const inNamed = values.filter(
    (patch) => named.has(patch.layer) && (explicit.has(patch.layer) ? isWallValue(patch) : !isPassable(patch.kind)),
  );
  const byLayerName: Rule = {
    found: [...tiles, ...objects].filter(({ layer }) => named.has(layer)),
    describe: (found) =>
      layersOf(found).every((layer) => isWallLayer({ ...layer, kind: '' }))
        ? `the layers named ${layerNames(found)}`
        : `the layers with a wall's name or class: ${layerNames(found)}`,
    byName: true,
  };
  return [
    { found: tiles.filter(isMarked), describe: (found) => `the tiles marked ${marks(found)}` },
    {
      found: patches.filter(({ layer }) => trueMarks(layer.properties, /^solid$/).length),
      describe: (found) => `the layers with the property "solid": ${layerNames(found)}`,
    },
    {
      found: inNamed,
      describe: (found) => `the IntGrid values ${valueNames(found)} of the layers named ${layerNames(found)}`,
      byName: true,
    },
    {
      found: values.filter(({ kind }) => namesWall(kind)),
      describe: (found) => `the IntGrid values named ${valueNames(found)}`,
    },
    {
      found: values.filter(({ group }) => namesWall(group)),
      describe: (found) => `the IntGrid group ${listed(found.map(({ group = '' }) => group))}`,
    },
    {
      found: tiles.filter((patch) => wallTags(patch).length),
      describe: (found) => `the tiles tagged ${marks(found, wallTags)}`,
    },
    byLayerName,
    {
      found: objects.filter((patch) => isMarked(patch) || isWallObject(patch)),
      describe: (found) => `the objects marked ${marks(found, objectMarks)}`,
    },
    {
      found: patches.filter((patch) => otherMarks(patch).length),
      describe: (found) => `what is marked ${marks(found, otherMarks)}`,
    },
    {
      found: patches.filter(({ layer, kind }) => isObstacleLayer(layer) && !isPassable(kind)),
      describe: (found) => `the layers named ${layerNames(found)}`,
    },
  ];
}

/** "Walls" beside "Collision" are two answers. "trees_blocking" beside "rocks_blocking" are parts of one. */
function compete(chooser: Chooser, { found, byName }: Rule): boolean {
  const layers = layersOf(found);
  const sizes = new Set(layers.flatMap((layer) => (layer.holds === 'objects' ? [] : [layer.tileSize.width])));
  if (sizes.size > 1) return true;
  if (
    !byName ||
    WALL_WORDS.some((word) => layers.every((layer) => wordsOf(`${pathOf(layer)} ${layer.kind}`).includes(word)))
  ) {
    return false;
  }
  const together = chooser.painter.count(found);
  return layers.some((layer) => chooser.painter.count(found.filter((patch) => patch.layer === layer)) !== together);
}

/** What the user has said of a map, short of naming its walls. */
export interface Named {
  /** What is see-through, or of another kind. */
  readonly clear: ReadonlySet<Patch>;
  /** Whether kinds were named, so that a map may well have no walls. */
  readonly hasKinds: boolean;
}

/** The walls of a map whose user has not named them: what the first rule finds. Says which, and what is in doubt. */
export function findWalls(chooser: Chooser, { clear, hasKinds }: Named, notes: string[]): readonly Patch[] {
  const { painter, patches } = chooser;
  const all = rules(patches);
  const [rule, ...later] = all
    .map((rule) => ({ ...rule, found: rule.found.filter(({ count }) => count) }))
    .filter(({ found }) => found.length);
  if (!rule) {
    const empty = [...all.flatMap(({ found }) => layersOf(found)), ...painter.sheet.layers.filter(isWallLayer)];
    const problem = 'Nothing in this map is marked as a wall.';
    if (empty.length) notes.push(`Warning: there are no walls, since ${listed(empty.map(pathOf))} holds none.`);
    else if (hasKinds) notes.push(problem);
    else chooser.refuse([problem, ...unreadDefaults(patches)].join(' '), [], { withWater: true });
    return [];
  }

  const { describe } = rule;
  if (compete(chooser, rule))
    chooser.refuse(`Several layers could be the walls: ${layerNames(rule.found)}.`, rule.found);
  const chosen = new Set(rule.found);
  const objects = patches.filter((patch) => !chosen.has(patch) && isWallObject(patch));
  const found = [...rule.found, ...objects];
  const { width, height } = painter.sheet.frame(layersOf(found));
  const count = painter.count(found);
  if (count === width * height) chooser.refuse(`Every cell would be a wall, going by ${describe(rule.found)}.`);
  const besides = objects.length ? `, and the objects marked ${listed(objects.flatMap(objectMarks))}` : '';
  notes.push(`Walls are ${describe(rule.found)}${besides}.`);

  const opaque = found.filter((patch) => !clear.has(patch));
  const doubtful = opaque.flatMap(({ layer, kind }) => [layer.name, kind]);
  const names = [...new Set(doubtful)].filter(isDoubtful);
  if (names.length) {
    notes.push(
      `Warning: the walls take in ${listed(names)}, which may not block sight. Name what does not with the option ` +
        '"seeThrough", or choose the walls with the option "walls".',
    );
  }
  if (found.some(({ shaped }) => shaped)) notes.push('Tiles with a collision shape block their whole cell.');

  const used = new Set(layersOf(found));
  const otherGrids = patches.filter(({ layer, count }) => layer.holds === 'values' && count && !used.has(layer));
  if (otherGrids.length) {
    notes.push(
      `Warning: the IntGrid layers ${layerNames(otherGrids)} were not used. Name any that block with the option "walls".`,
    );
  }
  for (const patch of objects) chosen.add(patch);
  for (const other of later) {
    const left = other.found.filter((patch) => !chosen.has(patch) && !clear.has(patch));
    const more = left.length ? painter.count([...found, ...left]) - count : 0;
    if (more > 0) notes.push(`Not taken as walls: ${more} more cells of ${other.describe(left)}.`);
    // Later rules find much of the same, which is said once.
    for (const patch of left) chosen.add(patch);
  }
  return found;
}
