// The files of a folder that was picked or dropped, each named by its path.

/** Maps, their parts and their pictures. A game's folder holds much else. */
const OF_A_MAP = /\.(tm[xj]|ts[xj]|t[xj]|xml|json|ldtkl?|map|txt|ya?ml|trizbort|\w*vtt|svg|png|jpe?g|webp|gif|bmp)$/i;
const SKIPPED = /(^|\/)(\.[^/]*|node_modules)(\/|$)/;
const MOST_FILES = 5000;
const MOST_BYTES = 256 * 2 ** 20;

const isWanted = (path: string) => OF_A_MAP.test(path) && !SKIPPED.test(path.slice(path.indexOf('/') + 1));

function checkSize(files: readonly File[]): void {
  if (files.length <= MOST_FILES && files.reduce((sum, { size }) => sum + size, 0) <= MOST_BYTES) return;
  throw new Error('This folder has more than 5,000 maps and pictures, or 256 MiB of them. Open a folder inside it.');
}

function checked(files: File[]): File[] {
  checkSize(files);
  if (files.length === 0) throw new Error('There is no map in this folder.');
  return files.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}

export async function filesOfPickedFolder(all: readonly File[]): Promise<File[]> {
  const wanted = all.filter(({ webkitRelativePath }) => isWanted(webkitRelativePath));
  return checked(wanted.map((file) => new File([file], file.webkitRelativePath)));
}

async function gather(entry: FileSystemEntry, files: File[]): Promise<void> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    if (!isWanted(path)) return;
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    if (files.push(new File([file], path)) > MOST_FILES) checkSize(files);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A folder is listed in batches, and an empty one is the last.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    for (const child of batch) if (!SKIPPED.test(child.name)) await gather(child, files);
  }
}

/** Call it during the drop event, after which the browser empties the transfer. */
export async function filesOfDrop(transfer: DataTransfer): Promise<File[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return [...transfer.files];
  const files: File[] = [];
  for (const entry of entries) await gather(entry, files);
  return checked(files);
}
