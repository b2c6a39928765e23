import type { Batches } from './batches.js';
import { checkName, refuse } from './check.js';

export type Share = readonly [from: string, to: string];

/** Something that a player learns other than by sight, such as a scroll or a discovery. */
export interface Lesson<Member> {
  readonly player: string;
  readonly teach: (member: Member) => void;
}

/** What has happened to the players since the views last observed. It waits, so that a batch can still take it back. */
export interface News<Member> {
  /** Removed players, whose views are yet to be told. */
  readonly leavers: Member[];
  readonly lessons: Lesson<Member>[];
  /** Whether a new run has begun, for which every player forgets. */
  restarted: boolean;
  /** Whether someone's entities now see for other players than before. */
  regrouped: boolean;
}

export const checkPlayer = (player: string): string => checkName(player, 'A player');

/**
 * The players of a world, and who shares sight with whom. A *member* is what a space keeps for one player. Every change
 * here is taken back if a batch around it throws.
 */
export class Roster<Member> {
  readonly #batches: Batches;
  readonly #create: (player: string) => Member;
  readonly #members = new Map<string, Member>();
  /** Those who joined in a batch that threw. They are kept because `world.view` is the same object every time. */
  readonly #takenBack = new Map<string, Member>();
  readonly #audiences = new Map<string, readonly Member[]>();
  #list: readonly Member[] | undefined;
  #shares: readonly Share[] = [];
  #news: News<Member> | undefined;

  constructor(batches: Batches, create: (player: string) => Member) {
    this.#batches = batches;
    this.#create = create;
  }

  /** The player's member. One who is new joins. */
  get(player: string): Member {
    const known = this.#members.get(checkPlayer(player));
    if (known) return known;
    const member = this.#takenBack.get(player) ?? this.#create(player);
    this.#takenBack.delete(player);
    this.#put(player, member);
    this.#batches.ifTakenBack(() => {
      this.#put(player, undefined);
      this.#takenBack.set(player, member);
    });
    return member;
  }

  find(player: string): Member | undefined {
    return this.#members.get(player);
  }

  /** Sorted. */
  names(): readonly string[] {
    return Object.freeze([...this.#members.keys()].sort());
  }

  /** The same list until someone joins or leaves. */
  members(): readonly Member[] {
    this.#list ??= [...this.#members.values()];
    return this.#list;
  }

  /** Removes a player, with their shares and all that they were about to learn. */
  remove(player: string): void {
    const member = this.#members.get(checkPlayer(player));
    this.#batches.run(() => {
      this.#setShares(this.#shares.filter((share) => !share.includes(player)));
      this.#dropLessons((lesson) => lesson.player === player);
      if (!member) return;
      const { leavers } = this.#pending();
      this.#put(player, undefined);
      leavers.push(member);
      this.#batches.changed(() => this.#put(player, leavers.pop()));
    });
  }

  get shares(): readonly Share[] {
    return this.#shares;
  }

  share(from: string, to: string): void {
    if (from === to) refuse('The player to share with', 'another player', to);
    this.#setShares([...this.#sharesWithout(from, to), [from, to]]);
  }

  unshare(from: string, to: string): void {
    this.#setShares(this.#sharesWithout(from, to));
  }

  isSharing(from: string, to: string): boolean {
    return this.#shares.some((share) => share[0] === from && share[1] === to);
  }

  /** Those who see through an owner's entities, the owner first. The same list until the shares change. */
  audienceOf(owner: string): readonly Member[] {
    let audience = this.#audiences.get(owner);
    if (!audience) {
      const allies = this.#shares.filter(([from]) => from === owner).map(([, to]) => to);
      audience = [owner, ...allies].map((player) => this.get(player));
      this.#audiences.set(owner, audience);
    }
    return audience;
  }

  teach(player: string, teach: Lesson<Member>['teach']): void {
    checkPlayer(player);
    const { lessons } = this.#pending();
    lessons.push({ player, teach });
    this.#batches.changed(() => lessons.pop());
  }

  /** A new run: all shares end, and every player is to forget. */
  restart(): void {
    this.#batches.run(() => {
      this.#setShares([]);
      this.#dropLessons(() => true);
      const news = this.#pending();
      const { restarted } = news;
      news.restarted = true;
      this.#batches.changed(() => {
        news.restarted = restarted;
      });
    });
  }

  /** Whether `takeNews` would give any. */
  get hasNews(): boolean {
    return this.#news !== undefined;
  }

  /** For the step in which the views observe. Undefined if there is none, as after most moves. */
  takeNews(): News<Member> | undefined {
    const news = this.#news;
    this.#news = undefined;
    return news;
  }

  #pending(): News<Member> {
    this.#news ??= { leavers: [], lessons: [], restarted: false, regrouped: false };
    return this.#news;
  }

  #put(player: string, member: Member | undefined): void {
    if (member) this.#members.set(player, member);
    else this.#members.delete(player);
    this.#list = undefined;
  }

  #sharesWithout(from: string, to: string): Share[] {
    checkPlayer(from);
    checkPlayer(to);
    return this.#shares.filter((share) => share[0] !== from || share[1] !== to);
  }

  #setShares(shares: readonly Share[]): void {
    const old = this.#shares;
    this.#shares = shares;
    this.#audiences.clear();
    this.#pending().regrouped = true;
    this.#batches.changed(() => {
      this.#shares = old;
    });
  }

  #dropLessons(isDropped: (lesson: Lesson<Member>) => boolean): void {
    const { lessons } = this.#pending();
    const old = lessons.splice(0);
    for (const lesson of old) if (!isDropped(lesson)) lessons.push(lesson);
    this.#batches.changed(() => {
      lessons.length = 0;
      for (const lesson of old) lessons.push(lesson);
    });
  }
}
