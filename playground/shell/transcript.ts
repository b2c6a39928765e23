import { Automapper, FoglineError } from 'fogline';
import { inspectLevel, type LevelReport } from 'fogline/formats';
import type { MapSource } from './files.js';

/** Unlike `file.text()`, a FileReader honours a byte-order mark. */
const textOf = (file: File) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });

/** Reads a map. One file that is no map, and has a text adventure's prompt and rooms, is mapped as its transcript. */
export async function readMapOrTranscript({
  files,
  options,
}: MapSource): Promise<LevelReport & { transcript?: string }> {
  try {
    return await inspectLevel(files, { art: true, ...options, choices: true });
  } catch (error) {
    if (files.length !== 1 || !(error instanceof FoglineError) || error.code === 'limit') throw error;
    const transcript = await textOf(files[0]);
    const mapper = new Automapper();
    if (/^[ \t]*> ?[a-z]/im.test(transcript)) mapper.read(transcript);
    const { level } = mapper.world;
    const { length } = level.rooms;
    if (length === 0) throw error;
    const notes = [`Mapped ${length} room${length === 1 ? '' : 's'} from this transcript.`];
    return { level: { ...level, notes }, format: 'transcript', files: [files[0].name], levels: [], transcript };
  }
}
