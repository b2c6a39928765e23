// What a player has done on a page: kept across reloads, shared between tabs, and never replaced without a way back.
import { element, onPress } from './dom.js';
import { clearPassing, type MessageOptions, reasonOf, say, sayError } from './messages.js';
import { type Newer, onWrittenElsewhere, Revisions } from './revisions.js';
import { keep, recall, warnOfLoss } from './store.js';

/** How a page's game goes to storage and back. `Stored` is anything that IndexedDB takes. */
export interface WorkOptions<Game, Stored> {
  encode(game: Game): Stored;
  /** Throws if it cannot be read. */
  decode(stored: Stored): Game | Promise<Game>;
  /** Puts a game on the screen. `following` says that it is the same work, changed by another tab. */
  show(game: Game, following: boolean): void;
  /** Whether encoding is so slow that it should wait for a pause in the play. */
  isLarge?(game: Game): boolean;
  /** Offers a download of what cannot be read. */
  download?(stored: Stored): void;
  /** The button that starts over. The one that undoes it is put after it. */
  readonly restart: { readonly button: HTMLElement; readonly message: string };
}

/** One map's work: where it is kept, and how it begins. */
export interface Place<Game, Stored> {
  readonly key: string;
  /** Where Fogline 0.1 may have kept it, the likeliest first. */
  readonly oldKeys: readonly string[];
  /** Reads one of those, if it is not stored as it is today. */
  readOld?(key: string): Promise<Stored | undefined>;
  fresh(): Game;
}

interface Version<Stored> {
  readonly stored: Stored;
  /** Not played since it was put in place, so that nothing is lost if it is replaced again. */
  readonly untouched: boolean;
}

interface Kept<Stored> extends Version<Stored> {
  /** What the undo button brings back, and the action that it undoes or redoes. */
  readonly other?: Version<Stored> & { readonly action: string; readonly undone: boolean };
}

interface Session<Game, Stored> {
  place: Place<Game, Stored>;
  readonly revisions: Revisions<Kept<Stored>>;
  game: Game;
  untouched: boolean;
  other?: Kept<Stored>['other'];
  /** How many changes this tab has made, and how many of them are stored. */
  changes: number;
  storedChanges: number;
}

const PAUSE_MS = 1000;
/** A drag makes changes faster than storage takes them. With this many writes under way, the rest wait and go as one. */
const MOST_WRITES = 3;
const UNREADABLE = 'The work that is kept here could not be opened.';

/** Whether any work is kept at a place, readable or not. */
export async function hasWork({ key, oldKeys }: Pick<Place<unknown, unknown>, 'key' | 'oldKeys'>): Promise<boolean> {
  const found = await Promise.all([new Revisions(`work:${key}`).readNewer(), ...oldKeys.map(recall)]);
  return found.some((each) => each !== undefined);
}

export class Work<Game, Stored> {
  readonly #options: WorkOptions<Game, Stored>;
  readonly #undoButton = element('button', { type: 'button', id: 'swap', hidden: true });
  #session: Session<Game, Stored> | undefined;
  #opening: Place<Game, Stored> | undefined;
  #showing = false;
  /** The timer of a write that waits for a pause. */
  #waiting = 0;
  #writing = 0;

  constructor(options: WorkOptions<Game, Stored>) {
    this.#options = options;
    const { button } = options.restart;
    button.after(this.#undoButton);
    onPress(button, () => this.restart());
    onPress(this.#undoButton, () => this.#swap());
    onWrittenElsewhere((name) => name === this.#session?.revisions.name && !document.hidden && this.#follow());
    document.addEventListener('visibilitychange', () => (document.hidden ? this.#flush() : this.#follow()));
  }

  /** Shows the work that is kept at this place, or a fresh game. If that work is on show already, it stays. */
  async open(place: Place<Game, Stored>): Promise<void> {
    this.#opening = place;
    this.#flush();
    const revisions = new Revisions<Kept<Stored>>(`work:${place.key}`);
    const [found, olds] = await Promise.all([revisions.readNewer(), this.#readOld(place)]);
    const read = found && (await this.#read(found.value.stored));
    if (this.#opening !== place) return;
    this.#flush();
    if (this.#session?.place.key === place.key) this.#session.place = place;
    else {
      const old = found ? undefined : olds.find(({ game }) => game);
      const game = read?.game ?? old?.game ?? place.fresh();
      const session = { place, revisions, game, untouched: !old, changes: 0, storedChanges: 0 };
      this.#session = session;
      if (found && read?.game && found.accept()) this.#take(session, found.value, game, false);
      else this.#show(session, false);
      if (found && !read?.game) this.#warnUnreadable(session, found, read?.error);
      for (const { stored, game, error } of found ? [] : olds) {
        if (!game) this.#warn(stored, `${UNREADABLE} ${reasonOf(error)} It is left as it is.`);
      }
      if (old) olds.splice(olds.indexOf(old), 1);
      if (old && (await this.#write(session))) await keep(old.key, undefined);
    }
    const [more] = olds.filter(({ game }) => game);
    if (more?.game) this.#offerOld(more.key, more.game);
  }

  /**
   * Call it after each change to the game, or with the game that has taken its place. Only looking around, such as
   * turning a page, is not `played`: starting over once more then still leaves the earlier game to be brought back.
   */
  save(game: Game | undefined = this.#session?.game, { played = true } = {}): void {
    const session = this.#session;
    if (!session || !game || this.#showing) return;
    Object.assign(session, { game, untouched: session.untouched && !played, changes: session.changes + 1 });
    clearPassing();
    const isLarge = this.#options.isLarge?.(game);
    if (!isLarge && this.#writing < MOST_WRITES) return void this.#write(session);
    clearTimeout(this.#waiting);
    this.#waiting = window.setTimeout(() => this.#flush(), isLarge ? PAUSE_MS : PAUSE_MS / 10);
    this.#showWhetherStored();
  }

  restart(): void {
    const { button, message } = this.#options.restart;
    if (this.#session) this.replace(this.#session.place.fresh(), (button.textContent ?? '').toLowerCase(), message);
  }

  /** Shows another game in place of the present one, which the button "Undo ACTION" then brings back. */
  replace(game: Game, action: string, message: string, untouched = true): Promise<boolean> {
    const session = this.#session as Session<Game, Stored>;
    // Starting over twice must not push the real game out of reach.
    const before = session.untouched && session.other ? session.other : this.#versionOf(session);
    Object.assign(session, { game, untouched, other: { ...before, action, undone: false } });
    this.#show(session, false);
    say(message, { kind: 'passing', buttons: [{ label: 'Go back to the old one', act: () => this.#swap() }] });
    return this.#write(session);
  }

  async #swap(): Promise<void> {
    const session = this.#session;
    const other = session?.other;
    if (!session || !other) return;
    const { game, error } = await this.#read(other.stored);
    if (session !== this.#session || other !== session.other) return;
    if (!game) return sayError(error);
    const present = { ...this.#versionOf(session), action: other.action, undone: !other.undone };
    clearPassing();
    this.#take(session, { ...other, other: present }, game, false);
    await this.#write(session);
  }

  #versionOf({ game, untouched }: Session<Game, Stored>): Version<Stored> {
    return { stored: this.#options.encode(game), untouched };
  }

  async #read(stored: Stored): Promise<{ game?: Game; error?: unknown }> {
    try {
      return { game: await this.#options.decode(stored) };
    } catch (error) {
      return { error };
    }
  }

  #take(session: Session<Game, Stored>, { untouched, other }: Kept<Stored>, game: Game, following: boolean): void {
    this.#show(Object.assign(session, { game, untouched, other }), following);
  }

  #show({ game, other }: Session<Game, Stored>, following: boolean): void {
    this.#undoButton.hidden = !other;
    this.#undoButton.textContent = other ? `${other.undone ? 'Redo' : 'Undo'} ${other.action}` : '';
    this.#showing = true;
    try {
      this.#options.show(game, following);
    } finally {
      this.#showing = false;
    }
  }

  #flush(): void {
    if (this.#waiting && this.#session) void this.#write(this.#session);
  }

  /** Returns whether the game was stored. */
  async #write(session: Session<Game, Stored>): Promise<boolean> {
    clearTimeout(this.#waiting);
    this.#waiting = 0;
    const changes = ++session.changes;
    this.#writing++;
    this.#showWhetherStored();
    try {
      const kept = await session.revisions.write({ ...this.#versionOf(session), other: session.other });
      if (kept) session.storedChanges = changes;
      else await this.#follow();
      return kept;
    } catch {
      warnOfLoss();
      return false;
    } finally {
      this.#writing--;
      this.#showWhetherStored();
    }
  }

  /** `<body data-stored>` is set while no write waits or is under way. */
  #showWhetherStored(): void {
    document.body.toggleAttribute('data-stored', !this.#waiting && !this.#writing);
  }

  /** Shows what another tab has stored, if anything. */
  async #follow(): Promise<void> {
    const session = this.#session;
    const found = await session?.revisions.readNewer();
    if (!session || !found) return;
    const { game, error } = await this.#read(found.value.stored);
    if (session !== this.#session) return;
    if (!game) return this.#warnUnreadable(session, found, error);
    if (!found.accept()) return;
    const unstored = session.changes > session.storedChanges ? session.game : undefined;
    session.storedChanges = session.changes;
    clearTimeout(this.#waiting);
    this.#waiting = 0;
    clearPassing();
    this.#take(session, found.value, game, true);
    this.#showWhetherStored();
    if (!unstored) return;
    const act = () => {
      message.remove();
      void this.replace(unstored, 'switch', 'This is what this tab had.', false);
    };
    const message = say('Another tab has changed this, so you now see its work, without your last change here.', {
      kind: 'warning',
      buttons: [{ label: 'Switch to what this tab had', act }],
    });
  }

  /** Until the player agrees, the stored revision is not accepted, and so no write can replace it. */
  #warnUnreadable(session: Session<Game, Stored>, found: Newer<Kept<Stored>>, error: unknown): void {
    const act = async () => {
      if (!(await keep(`unreadable:${session.place.key}:${Date.now()}`, found.value))) return;
      message.remove();
      found.accept();
      await this.#write(session);
    };
    const text = `${UNREADABLE} ${reasonOf(error)} It is left as it is, and what you do now will not be kept.`;
    const message = this.#warn(found.value.stored, text, [{ label: 'Keep this game instead', act }]);
  }

  #warn(stored: Stored, text: string, buttons: MessageOptions['buttons'] = []): HTMLElement {
    const { download } = this.#options;
    const offer = download ? [{ label: 'Download it', act: () => download(stored) }] : [];
    return say(text, { kind: 'warning', buttons: [...buttons, ...offer] });
  }

  async #readOld({ oldKeys, readOld = recall<Stored> }: Place<Game, Stored>) {
    const olds: { key: string; stored: Stored; game?: Game; error?: unknown }[] = [];
    for (const key of oldKeys) {
      const stored = await readOld(key);
      if (stored !== undefined) olds.push({ key, stored, ...(await this.#read(stored)) });
    }
    return olds;
  }

  /** Fogline 0.1 could hold several games on one map. */
  #offerOld(key: string, game: Game): void {
    const act = async () => {
      message.remove();
      if (await this.replace(game, 'switch', 'This is the other game.', false)) await keep(key, undefined);
    };
    const message = say('This browser also holds other work on this map, from an earlier Fogline.', {
      buttons: [{ label: 'Switch to it', act }],
    });
  }
}
