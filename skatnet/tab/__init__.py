"""skatnet in a browser's tab: the same peer and presenters, in Pyodide, in a worker.

main        what `cli` is to a computer: it sets the seams up, and runs the menu and its tables
window      shows pages without ever blocking, since there is only one thread
loop        asyncio, run in turns
outside     what the worker's JavaScript does for us
links       the seam for links: WebSockets to one relay
mirror      the seam for files: what is synced goes into the browser's storage
storage     how it lies there
thinking    the seam for background work: a second worker
packs       libraries that are fetched when they are first imported
wording     what is said only here
page/       what `python run.py site` adds to the page of `skatnet web`

Nothing here imports Pyodide, so all of it can be tested on a computer.
"""
