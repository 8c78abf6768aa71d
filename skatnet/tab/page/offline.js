// Keeps a copy of the site, for playing offline, and fetches each new release beside it.
//
// A release has a cache of its own. One more cache holds two notes: which release is in use, and
// which is ready. Only a release whose every file has the listed hash is ever ready.

/** @typedef {{id: string, files: Record<string, string>}} Release */

const HOME = new URL(".", location.href).href;
const RUNNING = document.querySelector('meta[name="release"]')?.getAttribute("content");
const LOOK_AGAIN_MS = 3_600_000;
let lastLook = -Infinity;

/** It fails quietly, as when offline or short of room: the page works without a copy. */
export async function keepCopy() {
  if (!navigator.serviceWorker || Date.now() - lastLook < LOOK_AGAIN_MS) return;
  lastLook = Date.now();
  try {
    void navigator.storage.persist?.();
    await navigator.serviceWorker.register("service-worker.js");
    /** @type {Release} */
    const release = await (await fetch("release.json?fresh", { cache: "no-cache" })).json();
    await store(release);
    await note("ready", release.id);
    if (release.id === RUNNING) await note("in-use", release.id);
    const kept = new Set([HOME, HOME + release.id, HOME + (await noted("in-use"))]);
    const outdated = (await caches.keys()).filter((name) => name.replace(/[0-9a-f]+$/, "") === HOME && !kept.has(name));
    await Promise.all(outdated.map((name) => caches.delete(name)));
  } catch {
    addEventListener("online", () => (lastLook = -Infinity), { once: true });
  }
}

/** For when no match is under way. If it switches, it never returns. */
export async function switchIfReady() {
  const ready = await noted("ready").catch(() => undefined);
  if (!ready || ready === RUNNING || ready === (await noted("in-use"))) return;
  await note("in-use", ready);
  location.reload();
  await new Promise(() => {});
}

/** @type {(release: Release) => Promise<unknown>} */
async function store({ id, files }) {
  const cache = await caches.open(HOME + id);
  const fetched = Object.entries(files).map(async ([path, integrity]) => {
    if (await cache.match(HOME + path)) return;
    // Without the query, the browser can reuse what it has just loaded.
    const address = id === RUNNING && !(await noted("in-use")) ? path : `${path}?fresh`;
    const response = await fetch(address, { integrity, cache: "no-cache" });
    // Some hosts redirect index.html, and a browser opens no page from a response that says so.
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "", "Content-Security-Policy": "frame-ancestors 'none'" };
    await cache.put(HOME + path, new Response(await response.blob(), { headers }));
  });
  return Promise.all(fetched);
}

/** @type {(name: string) => Promise<string | undefined>} */
async function noted(name) {
  return (await caches.match(HOME + name, { cacheName: HOME }))?.text();
}

/** @type {(name: string, id: string) => Promise<void>} */
async function note(name, id) {
  await (await caches.open(HOME)).put(HOME + name, new Response(id));
}
