// Checks that the browser can run the program, and gets it threads and memory.

/** An error whose message is meant for the user as it stands. */
export class Refusal extends Error {}

/** A module of one function, whose body is `code`. */
const moduleWith = (...code) => new Uint8Array([
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, code.length + 4, 1, code.length + 2, 0, ...code, 11]);

/** The code that makes a vector of zeros. */
const VECTOR = [65, 0, 253, 15];

/** Which of the two programs to run. The fused one multiplies matrices twice as fast, with relaxed SIMD. */
export const programName = () => (WebAssembly.validate(moduleWith(...VECTOR, ...VECTOR, ...VECTOR, 253, 133, 2, 26)) ? 'fused' : 'plain');

export function requireFeatures() {
  if (!isSecureContext) throw new Refusal('Bochner needs an address that starts with https, since browsers give threads to no other.');
  if (location.protocol === 'file:') throw new Refusal('Bochner cannot run from a folder. Put this one on a web server.');
  const has = {
    'WebAssembly with SIMD': globalThis.WebAssembly?.validate(moduleWith(...VECTOR, 26)),
    'WebAssembly with exceptions': globalThis.WebAssembly?.validate(moduleWith(6, 64, 25, 11)), // try, catch_all
    'decompression streams': globalThis.DecompressionStream,
    'Web Locks': navigator.locks,
  };
  const missing = Object.keys(has).filter((name) => !has[name]);
  if (missing.length > 0)
    throw new Refusal(`This browser lacks ${missing.join(' and ')}, which Bochner needs. Try a recent Chrome, Edge or Firefox.`);
}

/** Threads need a page that is isolated from other origins. If the host has not sent the headers for
 *  that, the service worker adds them, after one reload. */
export async function requireThreads() {
  const worker = navigator.serviceWorker?.register('service-worker.js').then(() => navigator.serviceWorker.ready).catch(() => null);
  const tried = `reloaded ${location.pathname}`;
  if (crossOriginIsolated && !globalThis.SharedArrayBuffer)
    throw new Refusal('This browser has shared memory turned off, and Bochner needs it. Try a recent Chrome, Edge or Firefox.');
  if (crossOriginIsolated) return sessionStorage.removeItem(tried);
  if (window !== top) {
    Object.assign(document.getElementById('own-tab'), { href: location.href, hidden: false });
    throw new Refusal('Bochner needs threads, which it cannot have inside another page.');
  }
  if (await worker && !sessionStorage.getItem(tried)) {
    sessionStorage.setItem(tried, 'once');
    // Chromium may bring this unfinished page back from its cache of pages, unless it holds a lock.
    await navigator.locks.request(crypto.randomUUID(), () => new Promise(() => location.reload()));
  }
  sessionStorage.removeItem(tried);
  throw new Refusal('This browser gives Bochner no threads here. A private window, or a setting that blocks the data of sites, may be the cause.');
}

/** The most memory that the device can spare. A tablet may refuse to set aside even the addresses. */
export function makeMemory() {
  const pagesPerGigabyte = 16384;
  for (const gigabytes of [2, 1, 0.5]) {
    if (gigabytes > Math.max(0.5, (navigator.deviceMemory ?? 4) / 2)) continue;
    try {
      const maximum = gigabytes * pagesPerGigabyte;
      return { wasmMemory: new WebAssembly.Memory({ initial: 2048, maximum, shared: true }), memoryLimit: gigabytes * 2 ** 30 };
    } catch {
      continue;
    }
  }
  throw new Refusal('This browser cannot spare the 512 MB of memory that Bochner needs. Close other tabs, and reload.');
}
