import { readFileSync } from 'node:fs';
import { Automapper } from 'fogline';

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}.txt`, import.meta.url), 'utf8');

export function mapped(...pieces) {
  const mapper = new Automapper();
  for (const piece of pieces) mapper.read(piece);
  return mapper;
}

/** Each room as "id: north>other east>another", with "@" before the player's. */
export const outline = ({ world, view }) =>
  world.level.rooms
    .map(({ id, exits }) => {
      const ways = Object.entries(exits).map(
        ([way, list]) => ` ${way}>${[list].flat().map((exit) => exit.to ?? exit)}`,
      );
      return { id, text: `${id === view.current()?.id ? '@' : ''}${id}:${ways.sort().join('')}` };
    })
    .sort((a, b) => (a.id < b.id ? -1 : 1))
    .map(({ text }) => text);

/** A transcript from lines of "command | heading | description". The first has no command. */
export const transcript = (turns) =>
  turns
    .trim()
    .split('\n')
    .map((turn) => turn.split('|').map((part) => part.trim()))
    .map((parts, index) => `${index ? '>' : ''}${parts.join('\n')}\n\n`)
    .join('');
