import type { DoorState } from '../../../core/fog.js';
import type { Json } from '../../../core/json.js';
import { classesOf, marksOf, trueMarks } from './marks.js';
import type { Placed } from './objects.js';
import type { SheetObject, Traits } from './sheet.js';
import { anyWord, isFalse, isTrue, textOf, wordsOf } from './words.js';

const hasDoorWord = anyWord('door');
const servesDoor = anyWord('key switch button lever trigger spawn frame mat');
const namesDoor = (name: string) => hasDoorWord(name) && !servesDoor(name);

export const isDoorTile = (traits: Traits): boolean =>
  [...classesOf(traits), ...(traits.tags ?? [])].some(namesDoor) ||
  trueMarks(traits.properties, /^(is_?)?door$/i).length > 0;

export const isDoorObject = ({ source, layerNames }: Placed): boolean =>
  isDoorTile(source) ||
  (layerNames.some(namesDoor) ? !servesDoor(source.kind) : !source.kind && namesDoor(source.name));

/** A door that leads to another map is the game's to handle. */
export const isPassage = ({ leaves, properties }: SheetObject): boolean =>
  leaves ||
  marksOf(properties).some(({ name, value }) => {
    const match = /^(target|destination|dest|to|next)?(?:map|level|scene)(name|id|file)?$/.exec(wordsOf(name).join(''));
    // A bare "level" that is a number is more likely the lock's.
    return match && (typeof value === 'number' ? value > 0 && Boolean(match[1] ?? match[2]) : textOf(value) !== '');
  });

const STATE_WORDS = new Map<string, DoorState>([
  ['open', 'open'],
  ['opened', 'open'],
  ['ajar', 'open'],
  ['closed', 'closed'],
  ['shut', 'closed'],
  ['locked', 'locked'],
  ['lock', 'locked'],
]);

/** Words that add nothing to a property's name, as in `isOpen`, `door_state` and `startsLocked`. */
const FILLERS = new Set(wordsOf('is has door start starts starting initial initially default at'));
const NAMES_KEY = /^(locked(with|by)|(need|require|required)key|key(id|needed|required))$/;

/** The states that a text names. "Not locked" names none. */
const statesIn = (text: string) =>
  wordsOf(text).flatMap((word, index, words) =>
    ['not', 'no', 'un'].includes(words[index - 1]) ? [] : (STATE_WORDS.get(word) ?? []),
  );

const isFilledIn = (value: Json) =>
  typeof value === 'number' ? value > 0 : isTrue(value) || (!isFalse(value) && !/^(none)?$/i.test(textOf(value)));

function statesOfProperty(name: string, value: Json): DoorState[] {
  const key = wordsOf(name)
    .filter((word) => !FILLERS.has(word))
    .join('')
    .replace(/^is/, '');
  if (['state', 'statu', 'type', 'kind'].includes(key)) return statesIn(textOf(value));
  if (NAMES_KEY.test(key)) return isFilledIn(value) ? ['locked'] : [];
  const state = STATE_WORDS.get(key);
  if (state && isTrue(value)) return [state];
  return state === 'closed' && isFalse(value) ? ['open'] : [];
}

/** Its properties and class come first. `names` are the object's and its layer's, which count when those say nothing. */
export function doorState({ kind, properties, tags = [] }: Traits, names: readonly string[] = []): DoorState {
  const said = [
    ...[kind, ...tags].flatMap(statesIn),
    ...marksOf(properties).flatMap(({ name, value }) => statesOfProperty(name, value)),
  ];
  const isDenied = (state: DoorState) =>
    marksOf(properties).some(({ name, value }) => isFalse(value) && statesIn(name).includes(state));
  const states = said.length ? said : names.flatMap(statesIn).filter((state) => !isDenied(state));
  return states.includes('locked') ? 'locked' : states.includes('open') ? 'open' : 'closed';
}
