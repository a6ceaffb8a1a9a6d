// Answers from the cache when there is no network, and adds the two headers that threads need.
// It knows no version: download.js fills the cache, and replaces it whole.

const SECONDS_TO_WAIT = 5;

self.addEventListener('install', () => self.skipWaiting());
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

// Whatever else the site's owner keeps in this folder is left alone.
self.addEventListener('fetch', (event) => {
  const { request } = event;
  const path = request.url.slice(self.registration.scope.length).split(/[?#]/)[0];
  if (request.method === 'GET' && request.url.startsWith(self.registration.scope)
      && /^(|index\.html|version-[^/]*\/.*|lessons\/.*\.bochner-lesson)$/.test(path))
    event.respondWith(answer(request, path).then(isolated));
});

async function answer(request, path) {
  const isPage = path === '' || path === 'index.html';
  const cached = await caches.match(isPage ? self.registration.scope : request.url);
  // A version's folder is named after its contents, so its files never change.
  if (path.startsWith('version-')) return cached ?? fetch(request);
  const fresh = fetch(request.url, { cache: 'no-cache', redirect: request.redirect });
  if (!cached) return fresh;
  const slow = new Promise((resolve) => setTimeout(resolve, 1000 * SECONDS_TO_WAIT, cached));
  return Promise.race([fresh.then((response) => (response.status < 500 ? response : cached), () => cached), slow]);
}

function isolated(response) {
  if (response.status === 0) return response; // A redirection cannot be changed.
  const headers = new Headers(response.headers);
  headers.set('Cross-Origin-Opener-Policy', 'same-origin');
  headers.set('Cross-Origin-Embedder-Policy', 'require-corp');
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}
