/** How readers name an option of `loadLevel`: `the option "walls"`, ``the `resolve` option``, `openPortals: "doors"`. */
const OPTION = /\boption "\w+"|`\w+` option|\b[a-z]+[A-Z]\w*: "|\(--[a-z]/;

/** A reader's note or error, without its advice to programmers: someone at a page has no options to pass. */
export function withoutOptions(text: string): string {
  const sentences = text
    .replace(/Choose with the option "\w+":/, 'Choose one:')
    .replace(
      /"\. .*?: It is not among the files given\. Drop it together with the map\./,
      '". Add it, or drop it here.',
    )
    .replace(/^.*: (?=Several of these files are maps)/, '')
    .replace('make its world with { dark: true }', 'tick Dark to play it so')
    .replace('in a world with { dark: true }', 'when you tick Dark')
    .replace(/This is a picture, so the map has no walls\..*/, 'A picture brings no walls: you trace them under Draw.')
    .replace(/ or a legend\./, '.')
    .split(/(?<=\.) (?=[A-Z])/);
  return sentences.filter((sentence) => !OPTION.test(sentence)).join(' ');
}
