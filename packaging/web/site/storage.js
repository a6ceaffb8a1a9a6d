// Keeps some of the program's files in IndexedDB, so that they outlast the page.
//
// Homework is shared by all tabs. Every other file belongs to one tab: its unsaved work, a draft of
// a lesson, and the opened files that those need. A tab holds a Web Lock under its id, so a tab
// without a lock has been closed, and a new one may take over its id and its files.
import { SITE } from './download.js';

const SHARED = 'all tabs';
const isShared = (path) => path.includes('/homework/');

/** Whether one tab's paths have a draft of a lesson, or a copy of work that is not marked as saved. */
const hasUnsavedWork = (paths) => paths.some((path) => path.startsWith('/Kept/')
  && (path.endsWith('.bochner-lesson') || (path.endsWith('.bochner') && !paths.includes(`${path}.saved`))));

const filesOf = (owner) => IDBKeyRange.bound([owner], [owner, []]);

const outcome = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** Takes the lock of that id until the page is left, unless another tab keeps it. */
const claim = (id) => new Promise((resolve) => {
  // The page that a reload replaces may take a moment to let go.
  navigator.locks.request(`bochner ${id}`, { signal: AbortSignal.timeout(1500) }, () => {
    resolve(true);
    return new Promise((release) => addEventListener('pagehide', release));
  }).catch(() => resolve(false));
});

export class Storage {
  #database;
  #tabs = new BroadcastChannel(`bochner ${SITE}`);
  #early = [];
  #receive = (file) => this.#early.push(file);

  /** The id of this tab. */
  id;
  /** Called with an error if a file could not be kept. */
  onFailure = () => {};

  constructor() {
    this.#tabs.onmessage = ({ data }) => this.#receive(data);
  }

  /** Takes up `earlierId` if there is one, or else, if it `adopts`, the id of the latest closed tab
   *  that has unsaved work. Returns the files of this tab and the shared ones. */
  async open(earlierId, adopts) {
    try {
      const opening = indexedDB.open(`bochner ${SITE}`);
      opening.onupgradeneeded = () => opening.result.createObjectStore('files', { keyPath: ['owner', 'path'] });
      this.#database = await outcome(opening);
    } catch {
      // The first attempt to keep a file reports this.
    }
    const unsaved = await this.#tidyClosedTabs(earlierId);
    this.id = earlierId ?? (adopts ? unsaved.at(-1) : undefined);
    // Ids start with the time, so that they sort by age.
    if (!this.id || !await claim(this.id)) await claim(this.id = `${Date.now()} ${crypto.randomUUID()}`);
    return [...await this.#read((files) => files.getAll(filesOf(SHARED))), ...await this.#read((files) => files.getAll(filesOf(this.id)))];
  }

  /** Deletes the files of closed tabs that have no unsaved work, and returns the ids of the others. */
  async #tidyClosedTabs(spared) {
    const keys = await this.#read((files) => files.getAllKeys());
    const open = (await navigator.locks.query()).held.map((lock) => lock.name);
    const closed = [...new Set(keys.map(([owner]) => owner))]
      .filter((owner) => ![SHARED, spared].includes(owner) && !open.includes(`bochner ${owner}`));
    const unsaved = closed.filter((id) => hasUnsavedWork(keys.filter(([owner]) => owner === id).map(([, path]) => path)));
    for (const id of closed) if (!unsaved.includes(id)) this.#change((files) => files.delete(filesOf(id)));
    return unsaved;
  }

  /** Keeps a file, and forgets `earlierPath` only if that succeeds. */
  keep(path, bytes, earlierPath) {
    this.#change((files) => {
      files.put({ owner: this.#ownerOf(path), path, bytes, time: Date.now() });
      if (earlierPath) files.delete([this.#ownerOf(earlierPath), earlierPath]);
    });
    if (isShared(path)) this.#tabs.postMessage({ path, bytes });
  }

  forget(path) {
    this.#change((files) => files.delete([this.#ownerOf(path), path]));
  }

  /** Calls `receive` with each shared file that another tab has written since this one began. */
  followOtherTabs(receive) {
    this.#early.splice(0).forEach((file) => receive(file));
    this.#receive = receive;
  }

  async #read(ask) {
    return this.#database ? outcome(ask(this.#database.transaction('files').objectStore('files'))) : [];
  }

  #ownerOf(path) {
    return isShared(path) ? SHARED : this.id;
  }

  #change(edit) {
    try {
      const transaction = this.#database.transaction('files', 'readwrite');
      transaction.onabort = () => this.onFailure(transaction.error);
      edit(transaction.objectStore('files'));
      transaction.commit(); // Otherwise a page that is closing would not wait for it.
    } catch (error) {
      this.onFailure(error);
    }
  }
}
