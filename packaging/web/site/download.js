// Fetches the program and the site's lessons, and keeps them for a visit without a network.
import { Refusal, programName } from './browser.js';

export const SITE = new URL('..', import.meta.url).href;
const VERSION = new URL('.', import.meta.url).href;
const PAGE_FILES = ['bochner.svg', 'browser.js', 'download.js', 'files.js', 'page.js', 'storage.js'];

async function get(name) {
  const response = await fetch(VERSION + name).catch(() => null);
  if (!response?.ok) throw new Refusal(`The file ${name} could not be fetched. Check the connection, and reload.`);
  return response;
}

/** The compiled program, and the address of its script. The .bin file is WebAssembly in gzip, so that
 *  it is small on a host that compresses nothing. */
export async function fetchProgram(onBytes) {
  const script = get(`${programName()}.js`).then((response) => response.text());
  const chunks = [];
  const packed = (await get(`${programName()}.bin`)).body.pipeThrough(new TransformStream({
    transform(chunk, next) {
      chunks.push(chunk);
      onBytes(chunk.length);
      next.enqueue(chunk);
    },
  }));
  const compiled = await WebAssembly.compileStreaming(new Response(
    packed.pipeThrough(new DecompressionStream('gzip')), { headers: { 'Content-Type': 'application/wasm' } }));
  // Workers start from this copy of the script, even after the site has moved on to a new version.
  const scriptAddress = URL.createObjectURL(new Blob([await script], { type: 'text/javascript' }));
  return { compiled, scriptAddress, packed: new Blob(chunks) };
}

/** Caches this version if the site still has it, and only then drops the others. The page goes in
 *  last, so that a cached page always has its files. Tabs take turns at this. */
export const keepForOffline = (packed) => navigator.locks.request(`cache of ${SITE}`, async () => {
  const page = await (await fetch(SITE + 'index.html', { cache: 'no-cache' })).text();
  if (!page.includes(VERSION.slice(SITE.length))) return;
  const cache = await caches.open(VERSION);
  const program = `${VERSION}${programName()}.bin`;
  if (!await cache.match(program)) {
    for (const name of [...PAGE_FILES, `${programName()}.js`]) await cache.put(VERSION + name, await get(name));
    await cache.put(program, new Response(packed));
  }
  await cache.put(SITE, new Response(page, { headers: { 'Content-Type': 'text/html; charset=utf-8' } }));
  for (const name of await caches.keys()) {
    if (name.startsWith(SITE + 'version-') && name !== VERSION) await caches.delete(name);
  }
});

/** The file of that lesson in the site's folder, or null if there is none. */
export async function fetchLesson(id) {
  if (/[/\\]/.test(id)) return null;
  const name = id.replace(/(\.bochner-lesson)?$/, '.bochner-lesson');
  const address = `${SITE}lessons/${encodeURIComponent(name)}`;
  const response = await fetch(address).catch(() => null);
  // Some hosts answer with a page of their own for any file that they lack.
  if (!response?.ok || response.headers.get('Content-Type')?.includes('html')) return null;
  const content = await response.blob();
  globalThis.caches?.open(SITE + 'lessons').then((cache) => cache.put(address, new Response(content))).catch(() => {});
  return new File([content], name);
}
