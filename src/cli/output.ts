import { statSync, writeFileSync } from 'node:fs';
import { FoglineError } from '../core/errors.js';
import { safeLines, safeText } from '../draw/terminal.js';
import type { Flags, Terminal } from './space.js';
import { UsageError } from './usage.js';

const { stdout, stderr, env } = process;

export function terminalOf(flags: Flags): Terminal {
  const onScreen = stdout.isTTY === true && flags.output === undefined;
  return {
    colour: onScreen && !env.NO_COLOR && env.TERM !== 'dumb',
    ascii: flags.ascii === true,
    get columns() {
      return onScreen ? stdout.columns || 80 : undefined;
    },
    get rows() {
      return onScreen ? stdout.rows || 24 : undefined;
    },
  };
}

const withNewline = (text: string): string => (text.endsWith('\n') ? text : `${text}\n`);

/** A result, to standard output. */
export function print(text: string): void {
  stdout.write(withNewline(text));
}

/** A result, to a file that must be none of those that it was made from. */
export function writeOutput(output: string, picture: string, sources: readonly string[]): void {
  const identity = (path: string) => {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    return stats?.isFile() ? `${stats.dev}:${stats.ino}` : path;
  };
  if (sources.map(identity).includes(identity(output))) {
    throw new UsageError(`${output} is part of the map. Choose another name for --output.`);
  }
  try {
    writeFileSync(output, withNewline(picture));
  } catch (error) {
    throw new FoglineError('bad-argument', `Cannot write ${output}: ${(error as Error).message}`);
  }
}

/** A note or an error, to standard error. It may quote a file, so it is made safe here. */
export function tell(text: string): void {
  stderr.write(withNewline(safeLines(text, { ascii: process.argv.includes('--ascii') })));
}

const flagOf = (option: string) => `--${option.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

/** A reader's note or message, with each option of `loadLevel` that it names put as the command's flag. */
export const withFlags = (text: string): string =>
  text
    .replace(/[Tt]he option "(level|walls|kinds|seeThrough|openPortals)"/g, (_, option) => flagOf(option))
    .replace(/ or a legend\.$/, ' or --legend.');

/** An error's message. Choices, which the library lists as options of `loadLevel`, are listed as flags. */
export function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (!(error instanceof FoglineError && error.choices?.length)) return withFlags(error.message);
  const lines = error.choices.map(({ label, cells, options }) => {
    const flags = Object.entries(options).flatMap(([name, values]) =>
      values.length === 0 ? `--no-${name}` : [values].flat().map((value) => `${flagOf(name)} ${forShell(value)}`),
    );
    return safeText(`  ${label}${cells === undefined ? '' : `, ${cells} cells`}: ${flags.join(' ')}`);
  });
  return [withFlags(error.message.split('\n')[0]), ...lines].join('\n');
}

function forShell(value: string): string {
  if (/^[\w./:=,-]+$/.test(value)) return value;
  // Windows' cmd.exe takes single quotes for part of the value.
  return process.platform === 'win32' ? `"${value.replaceAll('"', '""')}"` : `'${value.replaceAll("'", "'\\''")}'`;
}
