"""`--ui web`: the presenter's pages in a browser, served on loopback.

window      shows the pages of one presenter after another
dialogue    makes frames of pages, and hands the presenter the choices that are still good
server      the files and the WebSocket, behind the token
frames      what is sent to the page
choices     what comes back
page/       plain ES modules and CSS, which know no rules and no wording
"""
