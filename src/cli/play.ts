import { createInterface, emitKeypressEvents, type Key } from 'node:readline';
import { print } from './output.js';
import type { Game, KeyGame, LineGame, Reply } from './space.js';

const { stdin, stdout } = process;

const ENTER_SCREEN = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE_SCREEN = '\x1b[?7h\x1b[?25h\x1b[?1049l';
const SIGNALS = { SIGHUP: 1, SIGINT: 2, SIGQUIT: 3, SIGTERM: 15 };

/** The pause between the turns of a long move. */
const STEP_MS = 30;

type Handle = (input: string) => Reply;

/** Makes a signal end the process by way of its 'exit' listeners. */
export function exitOnSignals(): void {
  for (const [signal, number] of Object.entries(SIGNALS)) process.once(signal, () => process.exit(128 + number));
}

/** Plays until the player quits or the input ends. `onChange` is called after each input that changed the world. */
export function runGame(game: Game, onChange?: () => void): Promise<void> {
  const handle: Handle = (input) => {
    const reply = game.handle(input);
    if (reply.changed) onChange?.();
    return reply;
  };
  const interactive = stdin.isTTY === true && stdout.isTTY === true;
  if (game.input === 'lines') return playLines(game, handle, interactive);
  return interactive ? playKeys(game, handle, onChange) : playPipedKeys(game, handle, onChange);
}

async function playLines(game: LineGame, handle: Handle, interactive: boolean): Promise<void> {
  const lines = createInterface({ input: stdin, output: interactive ? stdout : undefined });
  let open = true;
  lines.on('close', () => {
    open = false;
  });
  const ask = () => {
    if (!interactive || !open) return;
    lines.setPrompt(game.prompt());
    lines.prompt();
  };
  print(game.intro());
  ask();
  try {
    for await (const line of lines) {
      const { text, quit } = handle(line);
      if (text) print(text);
      if (quit) return;
      ask();
    }
    if (interactive) print('');
  } finally {
    stdin.destroy();
  }
}

async function playPipedKeys(game: KeyGame, handle: Handle, onChange?: () => void): Promise<void> {
  const quits = (key: string) => {
    const { text, quit } = handle(key);
    if (text) print(text);
    let changed = false;
    for (let reply = game.proceed(); reply; reply = game.proceed()) {
      if (reply.text) print(reply.text);
      changed ||= reply.changed === true;
    }
    if (changed) onChange?.();
    return quit;
  };
  try {
    for await (const line of createInterface({ input: stdin })) if (game.keysOf(line).some(quits)) break;
  } finally {
    stdin.destroy();
  }
  print(game.screen());
}

async function playKeys(game: KeyGame, handle: Handle, onChange?: () => void): Promise<void> {
  const draw = () => stdout.write(`\x1b[H\x1b[2K${game.screen().replaceAll('\n', '\n\x1b[2K')}\x1b[J`);
  const enter = () => {
    stdin.setRawMode(true);
    stdout.write(ENTER_SCREEN);
    draw();
  };
  const leave = () => {
    stdout.write(LEAVE_SCREEN);
    stdin.setRawMode(false);
  };
  const suspend = () => {
    leave();
    process.once('SIGCONT', enter).kill(process.pid, 'SIGTSTP');
  };
  // Every way out passes through 'exit', and so gives the terminal back.
  process.once('exit', leave);
  exitOnSignals();
  emitKeypressEvents(stdin);
  stdout.on('resize', draw);
  let timer: NodeJS.Timeout | undefined;
  try {
    enter();
    await new Promise<void>((resolve, reject) => {
      const drawAndProceed = () => {
        draw();
        clearTimeout(timer);
        timer = setTimeout(() => {
          try {
            const reply = game.proceed();
            if (reply?.changed) onChange?.();
            if (reply) drawAndProceed();
          } catch (error) {
            reject(error);
          }
        }, STEP_MS);
      };
      stdin.once('end', resolve).on('keypress', (character: string | undefined, { name, ctrl }: Key) => {
        try {
          if (ctrl && (name === 'c' || name === 'd')) resolve();
          else if (ctrl && name === 'z' && process.platform !== 'win32') suspend();
          else if (!ctrl && handle(character && character >= ' ' ? character : (name ?? '')).quit) resolve();
          else drawAndProceed();
        } catch (error) {
          reject(error);
        }
      });
    });
  } finally {
    clearTimeout(timer);
    stdout.off('resize', draw);
    process.off('exit', leave);
    leave();
    stdin.destroy();
  }
}
