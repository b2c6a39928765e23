// biome-ignore lint/suspicious/noControlCharactersInRegex: these sequences begin with the escape character
const ESCAPES = /\u001b\[[0-?]*[ -/]*[@-~]/g;

/** Without the ANSI sequences by which servers and terminal interpreters colour their text. */
export const withoutEscapes = (text: string): string => text.replace(ESCAPES, '');
