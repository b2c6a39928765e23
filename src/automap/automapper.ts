import { checkName, refuse } from '../core/check.js';
import { checkLimit, MAX_FILE_BYTES } from '../core/limits.js';
import type { RoomView } from '../rooms/view.js';
import { RoomWorld } from '../rooms/world.js';
import { GmcpReader, type RoomInfo } from './gmcp.js';
import { TranscriptReader } from './transcript/reader.js';

/** Builds the map of a game that runs elsewhere, from a MUD's messages or from a text adventure's transcript. */
export class Automapper {
  readonly world: RoomWorld;
  readonly player: string;
  readonly #gmcp: GmcpReader;
  #transcript: TranscriptReader | undefined;

  /** Give a world to go on from a saved or an imported map. */
  constructor(world: RoomWorld = new RoomWorld({ rooms: [] }), player = 'me') {
    this.world = world instanceof RoomWorld ? world : refuse('The world', 'a RoomWorld', world);
    this.player = checkName(player, 'The player');
    this.#gmcp = new GmcpReader(world, player);
  }

  /** The player's map. */
  get view(): RoomView {
    return this.world.view(this.player);
  }

  /** Takes a GMCP `Room.Info`: adds the room or brings it up to date, and puts the player in it. */
  arrive(info: RoomInfo): void {
    this.#gmcp.arrive(info);
  }

  /** Maps more of an Infocom, Inform or TADS transcript. It may come whole, or in pieces that are cut anywhere. */
  read(text: string): void {
    if (typeof text !== 'string') refuse('The transcript', 'a string', text);
    checkLimit(text.length, MAX_FILE_BYTES, 'characters in one piece of a transcript');
    this.#transcript ??= new TranscriptReader(this.world, this.player);
    this.#transcript.read(text);
  }
}
