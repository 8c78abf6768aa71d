// Serves the release that offline.js has put in use, and knows nothing else.
//
// The usual service worker belongs to one release, and the browser replaces it once its last tab has
// gone. A phone throws tabs away in the middle of a match, so here the page decides when to switch.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener("fetch", (event) => {
  if (!event.request.url.endsWith("?fresh")) event.respondWith(answer(event.request));
});

/** @type {(request: Request) => Promise<Response>} */
async function answer(request) {
  const home = scope.registration.scope;
  const inUse = await (await caches.match(`${home}in-use`, { cacheName: home }))?.text();
  // A messenger may add a query to a link.
  const path = request.url.replace(/[?#].*/, "");
  const kept = inUse && (await caches.match(path === home ? `${home}index.html` : path, { cacheName: home + inUse }));
  return kept || fetch(request);
}
