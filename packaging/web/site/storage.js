// Keeps some of the program's files in IndexedDB, so that they outlast the page.
//
// Homework is shared by all tabs. Every other file belongs to one tab: its unsaved work, a draft of
// a lesson, and the files that were opened in it. A tab holds a Web Lock under its id, so a tab
// without a lock has been closed, and a new one may take over its id and its files.
import { SITE } from './download.js';

const SHARED = 'all tabs';
const isShared = (path) => path.includes('/homework/');
const isUnsavedWork = (path) => path.startsWith('/Kept/') && !isShared(path);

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

  /** The id of this tab. */
  id;
  /** Called with an error if a file could not be kept. */
  onFailure = () => {};

  /** Takes up `earlierId` if there is one, or else, if it `adopts`, the id of the closed tab with
   *  the newest unsaved work. Returns the files of this tab and the shared ones. */
  async open(earlierId, adopts) {
    let records = [];
    try {
      const opening = indexedDB.open(`bochner ${SITE}`);
      opening.onupgradeneeded = () => opening.result.createObjectStore('files', { keyPath: ['owner', 'path'] });
      this.#database = await outcome(opening);
      records = await outcome(this.#database.transaction('files').objectStore('files').getAll());
    } catch {
      // The first attempt to keep a file reports this.
    }
    const open = (await navigator.locks.query()).held.map((lock) => lock.name);
    const left = records.filter(({ owner }) => ![SHARED, earlierId].includes(owner) && !open.includes(`bochner ${owner}`));
    const unsaved = left.filter(({ path }) => isUnsavedWork(path)).sort((a, b) => b.time - a.time);
    for (const { owner, path } of left) {
      if (!unsaved.some((work) => work.owner === owner)) this.#change((files) => files.delete([owner, path]));
    }
    this.id = earlierId ?? (adopts ? unsaved[0]?.owner : undefined);
    if (!this.id || !await claim(this.id)) await claim(this.id = crypto.randomUUID());
    return records.filter(({ owner }) => owner === SHARED || owner === this.id);
  }

  keep(path, bytes) {
    this.#change((files) => files.put({ owner: this.#ownerOf(path), path, bytes, time: Date.now() }));
    if (isShared(path)) this.#tabs.postMessage({ path, bytes });
  }

  forget(path) {
    this.#change((files) => files.delete([this.#ownerOf(path), path]));
  }

  /** Calls `receive` with each shared file that another tab writes. */
  followOtherTabs(receive) {
    this.#tabs.onmessage = ({ data }) => receive(data);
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
