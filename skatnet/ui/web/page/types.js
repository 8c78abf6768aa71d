// What skatnet sends, as in present/page.py and ui/web/frames.py. Only tsc reads this file.

/**
 * @typedef {{text: string, tone: string, offer: string, about: string, cells: string[]}} Line
 * @typedef {{id: string, label: string, enabled: boolean, why_not: string, note: string, is_on: boolean | null}} Offer
 * @typedef {{id: string, text: string, answers: Offer[], otherwise: string}} Question
 * @typedef {{offer: string, label: string, text: string, default: string, is_path: boolean}} TextField
 * @typedef {{code: string, name: string, rank: string, suit: string}} Face
 * @typedef {(Face | null)[]} Faces
 * @typedef {{face: Face, seat: number, player: string, wins: boolean}} Played
 * @typedef {{cards: Played[], caption: string}} Trick
 * @typedef {{label: string, cards: Faces}} Pile
 * @typedef {{offer: Offer, worth: Line, hand: Faces, suit: string, announced: string[]}} GameChoice
 * @typedef {{phrase: string, explanation: string, previous: string, next: string, is_on: boolean | null}} Setting
 * @typedef {{name: string, points: number[], money: string}} Curve
 * @typedef {{label: string, chances: number[], place: number, turnings: number[]}} Fortunes
 * @typedef {{id: string, title: string, lines: string[], trick: Trick | null, grid: Grid | null, qr: string[]}} Panel
 */

/**
 * @typedef {object} Held
 * @property {Face} face
 * @property {string} offer
 * @property {boolean} [is_barred]
 * @property {boolean} [is_marked]
 * @property {boolean} [is_suggested]
 * @property {boolean} [is_trump]
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} role
 * @property {string} standing
 * @property {Line} clock
 * @property {boolean} is_own
 * @property {boolean} is_due
 * @property {boolean} is_declarer
 * @property {boolean} is_away
 * @property {number} held
 * @property {Faces | null} open_cards
 */

/**
 * @typedef {object} Grid
 * @property {string} title
 * @property {string[]} heading
 * @property {Line[][]} rows
 * @property {Line[][]} footer
 * @property {string[]} notes
 * @property {Faces} suits
 */

/**
 * @typedef {object} Board
 * @property {Line} own_line
 * @property {Trick | null} last_trick
 * @property {Pile | null} skat
 * @property {Pile | null} picked_up
 * @property {Pile | null} buried
 * @property {Grid | null} worth
 * @property {GameChoice[][]} games
 * @property {string} declaring
 * @property {Grid | null} totals
 * @property {string} count
 * @property {string} game
 * @property {string} trumps
 * @property {string} trump_suit
 * @property {Fortunes | null} fortunes
 */

/**
 * @typedef {object} Page
 * @property {string} stage
 * @property {string[]} heading
 * @property {string} title
 * @property {Line} badge
 * @property {Line[]} lines
 * @property {Line[]} notes
 * @property {Seat[]} seats
 * @property {Trick | null} trick
 * @property {(Held | null)[]} hand
 * @property {Line} prompt
 * @property {number} turn
 * @property {Offer[]} offers
 * @property {string} usual
 * @property {Question | null} question
 * @property {TextField | null} entry
 * @property {Panel | null} panel
 * @property {Board} board
 * @property {Offer[]} tables
 * @property {Setting[]} settings
 * @property {string[]} qr
 * @property {Grid | null} podium
 * @property {Grid | null} sheet
 * @property {Curve[]} chart
 * @property {string} stake
 * @property {Line[]} feed
 * @property {Line[]} matters
 */

/**
 * @typedef {object} Frame
 * @property {Page} page
 * @property {Record<string, string>} keys
 * @property {string[]} calls
 * @property {number} step
 * @property {number} taken
 * @property {string} taken_offer
 * @property {string[]} told
 * @property {string} language
 * @property {string} deck
 * @property {boolean} has_sound
 * @property {Record<string, Face[]>} samples The four jacks of each deck.
 * @property {{value: number, chat: number, upload: number, files: number}} limits
 * @property {Record<string, string>} words
 */

/**
 * All that a tab keeps for itself. A reload may lose it.
 * @typedef {object} Focus
 * @property {string} chosen The offer of the card that is raised.
 * @property {number} chosenAt
 * @property {Held | null} sent A card that is shown as played before skatnet has answered.
 * @property {string} bid
 * @property {boolean} showsGames
 * @property {number} game
 * @property {number} announcement
 * @property {"" | "more" | "messages" | "options"} dialog
 * @property {string} copied
 * @property {string} readChat
 * @property {string} fault
 */

/**
 * What every screen is drawn from.
 * @typedef {object} Ui
 * @property {Frame} frame
 * @property {Page} page
 * @property {Record<string, string>} words
 * @property {Focus} focus
 * @property {(changes: Partial<Focus>) => void} change
 * @property {(offer: string, value?: string, files?: string[][]) => Promise<boolean>} choose
 *   Resolves to whether skatnet has taken it.
 */

// oxlint-disable-next-line require-module-specifiers -- it makes this file a module
export {};
