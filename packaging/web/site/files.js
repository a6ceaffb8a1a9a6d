// Moves files between the user and the program, whose own folders exist only in the page's memory.
//
//   /Opened     has copies of what the user has chosen, dropped or pasted.
//   /Downloads  is where the program saves.
//   /Kept       has homework and unsaved work, which storage.js keeps.
import { Refusal } from './browser.js';

const MOST_BYTES = 1e9;

export class Files {
  #fs;
  #storage;
  #restored;
  #keptOpened = [];

  /** `fs` is Emscripten's file system, and `kept` what the storage held. */
  constructor(fs, storage, kept) {
    this.#fs = fs;
    this.#storage = storage;
    fs.mkdirTree('/Downloads');
    for (const file of kept) this.#write(file);
    this.#restored = kept.map(({ path }) => path);
    storage.followOtherTabs((file) => this.#write(file));

    // The program saves every file under another name first, so a rename marks a finished save.
    const { rename, unlink } = fs;
    fs.rename = (from, to) => {
      rename(from, to);
      this.#saved(to, from);
    };
    fs.unlink = (path) => {
      unlink(path);
      if (path.startsWith('/Kept/') && !isPassing(path)) storage.forget(path);
    };
  }

  /** Copies a file of the user's to where the program can read it, and returns its path. */
  async open(file) {
    const path = `${newFolder()}/${file.name}`;
    await this.add(path, file);
    return path;
  }

  /** Has the storage keep those opened files, and forget the ones that were wanted until now. A file
   *  from an earlier visit stays until it has been wanted, since older work may still need it. */
  keepOnly(paths) {
    const wanted = paths.filter((path) => path.startsWith('/Opened/') && this.#fs.analyzePath(path).exists);
    for (const path of wanted) {
      if (![...this.#restored, ...this.#keptOpened].includes(path)) this.#storage.keep(path, this.#fs.readFile(path));
    }
    for (const path of this.#keptOpened) if (!wanted.includes(path)) this.#storage.forget(path);
    this.#restored = this.#restored.filter((path) => !wanted.includes(path));
    this.#keptOpened = wanted;
  }

  /** Copies the files of a folder, and returns the folder's path. */
  async openFolder(files) {
    requireRoom('That folder', files.reduce((sum, file) => sum + file.size, 0));
    const place = newFolder();
    for (const file of files) await this.add(`${place}/${file.webkitRelativePath}`, file);
    return `${place}/${files[0].webkitRelativePath.split('/')[0]}`;
  }

  /** Puts a file at `path` for this visit only. */
  async add(path, file) {
    requireRoom(file.name, file.size);
    const bytes = new Uint8Array(await file.arrayBuffer().catch(() => {
      throw new Refusal(`${file.name} could not be read. It may be a folder, or have been moved.`);
    }));
    this.#write({ path, bytes });
  }

  #write({ path, bytes, time = Date.now() }) {
    const folder = path.slice(0, path.lastIndexOf('/'));
    this.#fs.mkdirTree(folder);
    this.#fs.writeFile(path, bytes, { canOwn: true });
    // The program notices another tab's answers by the time of their folder.
    for (const changed of [path, folder]) this.#fs.utime(changed, time, time);
  }

  #saved(path, from) {
    if (path.startsWith('/Kept/')) this.#storage.keep(path, this.#fs.readFile(path), from);
    else if (!path.startsWith('/tmp/')) download(path.slice(path.lastIndexOf('/') + 1), this.#fs.readFile(path));
  }
}

/** Whether it is a lock, or a save that is under way. */
const isPassing = (path) => /\/\.bochner-|\.lock$/.test(path);

const newFolder = () => `/Opened/${crypto.randomUUID().slice(0, 6)}`;

function requireRoom(name, bytes) {
  if (bytes > MOST_BYTES)
    throw new Refusal(`${name} has ${(bytes / 1e9).toFixed(1)} GB, and a browser can open only 1 GB. The desktop program can open it.`);
}

function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}
