import type { Chooser } from './choices.js';
import { type Layer, layersOf, type Patch, pathOf } from './sheet.js';
import { anyWord, isTrue, listed, wordsOf } from './words.js';

const WALL_WORDS = ['collision', 'blocking', 'wall', 'solid'];
const hasWallWord = anyWord(WALL_WORDS.join(' '));
// Beside a wall word, these mean that it is somebody else's wall, or only a picture.
const takesItBack = anyWord(
  'no non not enemy enemie npc monster mob bullet projectile camera shadow top deco decor decoration background bg',
);
const namesWall = (name = '') => hasWallWord(name) && !takesItBack(name);
const isPassable = anyWord('ladder water lava floor ground door stair empty');
const isDoubtful = anyWord('water lava ground floor ladder');

const isWallLayer = ({ name, groups }: Layer) => !takesItBack(name) && [name, ...groups].some(namesWall);
const isWallClass = ({ kind }: Patch) => /^wall$/.test(wordsOf(kind).join(' '));
const isWallValue = ({ kind, group }: Patch) => namesWall(kind) || namesWall(group);
const wallProperties = ({ properties }: Patch) =>
  Object.keys(properties).filter((name) => /^(collides|ge_collide|solid)$/i.test(name) && isTrue(properties[name]));
const isMarked = (patch: Patch) => wallProperties(patch).length > 0 || isWallClass(patch);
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
  const marks = (found: readonly Patch[]) =>
    listed(found.flatMap((patch) => (isWallClass(patch) ? [patch.kind] : wallProperties(patch))));
  const valueNames = (found: readonly Patch[]) => listed(found.map(({ kind, id }) => kind || `${id}`));
  // An IntGrid layer called Collisions holds ladders and water too, so its values have the last word.
  const explicit = new Set(layersOf(values.filter(isWallValue)));
  const inNamed = values.filter(
    (patch) => named.has(patch.layer) && (explicit.has(patch.layer) ? isWallValue(patch) : !isPassable(patch.kind)),
  );
  const byLayerName: Rule = {
    found: [...tiles, ...objects].filter(({ layer }) => named.has(layer)),
    describe: (found) => `the layers named ${layerNames(found)}`,
    byName: true,
  };
  return [
    { found: tiles.filter(isMarked), describe: (found) => `the tiles marked ${marks(found)}` },
    {
      found: patches.filter(({ layer }) => isTrue(layer.properties.solid)),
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
    byLayerName,
    { found: objects.filter(isMarked), describe: (found) => `the objects marked ${marks(found)}` },
  ];
}

/** "Walls" beside "Collision" are two answers. "trees_blocking" beside "rocks_blocking" are parts of one. */
function compete(chooser: Chooser, { found, byName }: Rule): boolean {
  const layers = layersOf(found);
  const sizes = new Set(layers.flatMap((layer) => (layer.holds === 'objects' ? [] : [layer.tileSize.width])));
  if (sizes.size > 1) return true;
  if (!byName || WALL_WORDS.some((word) => layers.every((layer) => wordsOf(pathOf(layer)).includes(word)))) {
    return false;
  }
  const together = chooser.painter.count(found);
  return layers.some((layer) => chooser.painter.count(found.filter((patch) => patch.layer === layer)) !== together);
}

/** The walls of a map whose user has not named them: what the first rule finds. Says which, and what is in doubt. */
export function findWalls(chooser: Chooser, seeThrough: readonly Patch[], notes: string[]): readonly Patch[] {
  const { painter, patches } = chooser;
  const all = rules(patches);
  const [rule, ...later] = all
    .map((rule) => ({ ...rule, found: rule.found.filter(({ count }) => count) }))
    .filter(({ found }) => found.length);
  if (!rule) {
    const empty = [...all.flatMap(({ found }) => layersOf(found)), ...painter.sheet.layers.filter(isWallLayer)];
    if (empty.length === 0) chooser.refuse('Nothing in this map is marked as a wall.');
    notes.push(`Warning: there are no walls, since ${listed(empty.map(pathOf))} holds none.`);
    return [];
  }

  const { found, describe } = rule;
  if (compete(chooser, rule)) chooser.refuse(`Several layers could be the walls: ${layerNames(found)}.`, found);
  const { width, height } = painter.sheet.frame(layersOf(found));
  const count = painter.count(found);
  if (count === width * height) chooser.refuse(`Every cell would be a wall, going by ${describe(found)}.`);
  notes.push(`Walls are ${describe(found)}.`);

  const clear = new Set(seeThrough);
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
  const chosen = new Set(found);
  for (const other of later) {
    const left = other.found.filter((patch) => !chosen.has(patch) && !clear.has(patch));
    const more = left.length ? painter.count([...found, ...left]) - count : 0;
    if (more > 0) notes.push(`Not taken as walls: ${more} more cells of ${other.describe(left)}.`);
  }
  return found;
}
