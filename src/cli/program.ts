import { readFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { FoglineError } from '../core/errors.js';
import { safeLines } from '../draw/terminal.js';
import type { ThemeName } from '../draw/theme.js';
import type { World } from '../sync/index.js';
import { AUTOMAP_FORMATS, automap } from './automap.js';
import { factsOf, factsToJson, factsToText } from './inspect.js';
import { builtIns, type Opened, openLevel, spaces } from './open.js';
import { print, tell, terminalOf, withFlags, writeOutput } from './output.js';
import { runGame } from './play.js';
import { cannotResume, identify, SaveFile } from './save-file.js';
import { DEFAULT_PORT, serve } from './serve.js';
import type { Flags, RenderRequest } from './space.js';
import { UsageError } from './usage.js';

const FILE = `a map file, or a built-in level: ${[...builtIns.keys()].join(', ')}`;

export function createProgram(): Command {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  const program = new Command('fogline')
    .description('Explore, draw and check game maps under fog of war.')
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(safeLines(text)) })
    .showHelpAfterError('Add --help for usage.');

  program
    .command('serve')
    .description('show a map in the playground, on 127.0.0.1')
    .argument('[file]', FILE)
    .option('--port <number>', `the port; 0 picks any (default: the first free one from ${DEFAULT_PORT})`)
    .option('--open', 'open a browser, when run from a terminal')
    .option('--demos', 'without a file, begin at the front page of the demos')
    .action(serve);
  program
    .command('play')
    .description('explore a map in the terminal, or with moves from a pipe')
    .argument('[file]', `${FILE} (default: the saved game, or the dungeon)`)
    .option('--save <file>', 'resume from this file if it exists, and save to it after every move')
    .action(play);
  program
    .command('render')
    .description('draw a map as text or SVG')
    .argument('<file>', FILE)
    .option('--all', 'draw everything, without fog')
    .addOption(
      new Option('--format <format>', 'what to write (default: svg for an .svg output)').choices(['text', 'svg']),
    )
    .addOption(new Option('--svg', 'the same as --format svg').implies({ format: 'svg' }))
    .addOption(new Option('--theme <theme>', 'the colours of an SVG').choices(['dark', 'light']).default('dark'))
    .option('-o, --output <file>', 'write to a file, not to standard output')
    .action(render);
  program
    .command('inspect')
    .description('say what was read from a map')
    .argument('<file>', FILE)
    .option('--json', 'write JSON')
    .action(inspect);

  for (const command of program.commands) addSharedFlags(command);

  program
    .command('automap')
    .description('draw the map of a text adventure from its transcript')
    .argument('<file>', 'a transcript of an Infocom, Inform or TADS game')
    .option('--follow', 'keep up with the transcript as it is written, until Ctrl+C')
    .addOption(
      new Option('--format <format>', "what to write (default: by the output's name, or text)").choices(
        AUTOMAP_FORMATS,
      ),
    )
    .addOption(new Option('--svg', 'the same as --format svg').implies({ format: 'svg' }))
    .addOption(new Option('--theme <theme>', 'the colours of an SVG').choices(['dark', 'light']).default('dark'))
    .option('--floor <n>', 'the one floor to draw')
    .option('-o, --output <file>', 'write to a file, not to standard output')
    .option('--encoding <name>', "the transcript's encoding, such as latin1 (default: UTF-8 or UTF-16)")
    .option('--ascii', 'write ASCII only')
    .action(automap);
  return program;
}

const gather = (value: string, earlier?: string[] | false) => [...(earlier || []), value];

function addSharedFlags(command: Command): void {
  const added = new Map<string, Option>();
  for (const { kind, option } of spaceFlags(command)) {
    const help = `${kind}: ${option.description}`;
    const shared = added.get(option.name());
    (shared ?? option).description = shared ? `${shared.description}; ${help}` : help;
    if (!shared) command.addOption(option);
    added.set(option.name(), shared ?? option);
  }
  command
    .option('--level <name>', 'which level to read, where a file holds several')
    .option('--walls <name>', 'what marks the walls in a Tiled, LDtk or SVG map; may be repeated', gather)
    .option('--no-walls', 'read a Tiled, LDtk or SVG map as having no walls')
    .option('--ascii', 'write ASCII only');
}

function spaceFlags(command: Command): { kind: string; option: Option }[] {
  return Object.entries(spaces).flatMap(([kind, { flags = {} }]) =>
    [...(flags[command.name() as 'render' | 'play' | 'inspect'] ?? []), ...(flags.load ?? [])].map(
      ([syntax, help, repeatable]) => {
        const option = new Option(syntax, help);
        return { kind, option: repeatable ? option.argParser(gather) : option };
      },
    ),
  );
}

async function open(file: string, flags: Flags, command: Command): Promise<Opened> {
  const opened = await openLevel(file, flags);
  const { kind, notes } = opened.level;
  const known = spaceFlags(command);
  for (const { option } of known) {
    const applies = known.some((flag) => flag.kind === kind && flag.option.name() === option.name());
    if (!applies && command.getOptionValueSource(option.attributeName()) === 'cli') {
      throw new UsageError(`${option.long} does not apply to ${file}, which is a ${kind} level.`);
    }
  }
  for (const note of notes) tell(`Note: ${withFlags(note)}`);
  return opened;
}

async function play(file: string | undefined, flags: Flags, command: Command): Promise<void> {
  const path = flags.save as string | undefined;
  const saveFile = path === undefined ? undefined : new SaveFile(path);
  const saved = saveFile?.saved;
  const level = saved && file === undefined ? saved.world.level : (await open(file ?? 'dungeon', flags, command)).level;
  let map = saved?.map ?? '';
  if (path !== undefined && (!saved || file !== undefined)) map = identify(file ?? 'dungeon', flags);
  const rules = spaces[level.kind].play;
  if (!rules) {
    throw new FoglineError('unsupported', `A ${level.kind} level cannot be played in a terminal. Use fogline serve.`);
  }
  if (path !== undefined && saved) {
    if (saved.map !== map) throw cannotResume(path, `It began on another map than ${file}. Name no map to resume it.`);
    tell(`Note: Resumed ${path}, with the settings that it was saved with.`);
  }
  const world = saved?.world ?? (rules.newWorld(level, flags) as World);
  const game = rules.start(world, terminalOf(flags), flags);
  const save = () => saveFile?.write({ world, map });
  if (!saved) save();
  await runGame(game, save);
}

async function render(file: string, flags: Flags, command: Command): Promise<void> {
  const { level, space, files } = await open(file, flags, command);
  const output = flags.output as string | undefined;
  const implied = /\.svg$/i.test(output ?? '') ? 'svg' : space.formats[0];
  const format = (flags.format as RenderRequest['format'] | undefined) ?? implied;
  if (!space.formats.includes(format)) {
    throw new UsageError(`A ${level.kind} level can be drawn as ${space.formats.join(' or ')}, not as ${format}.`);
  }
  const theme = flags.theme as ThemeName;
  const picture = space.render(level, { format, theme, all: flags.all === true, flags, terminal: terminalOf(flags) });
  if (output === undefined) print(picture);
  else writeOutput(output, picture, files);
}

async function inspect(file: string, flags: Flags, command: Command): Promise<void> {
  const facts = factsOf(file, await open(file, flags, command), flags);
  print((flags.json ? factsToJson : factsToText)(facts, terminalOf(flags)));
}
