// The data that `scene.rs` writes. Tasks are numbered in painting order.

/**
 * @typedef {[left: number, top: number, width: number, height: number]} Bounds
 * @typedef {{ label: string, fill: string, ink: string, pale: boolean }} Color
 * @typedef {[before: number, after: number, isStrict: number]} Rule
 * @typedef {[claim: string, words: string, chains: number[][]]} Reason
 * @typedef {{ opening: string, reasons: Reason[], closing: string[] }} Why
 */

/**
 * @typedef {object} Pickup
 * @property {number} color
 * @property {{ start: number, end: number }} tasks Those that are shown.
 * @property {number} size How many tasks it has.
 * @property {number | null} slot
 * @property {number | null} stitches
 * @property {string[]} notes
 */

/**
 * A rectangle, or with an outline, a fill or a stroke of that width.
 * @typedef {object} Shape
 * @property {Bounds} bounds
 * @property {string} [outline]
 * @property {number} [stroke]
 * @property {boolean} [even_odd]
 * @property {number} [opacity]
 */

/**
 * @typedef {object} Shapes
 * @property {number} width
 * @property {number} height
 * @property {string} paper
 * @property {Bounds | null} hoop
 * @property {Shape[]} shapes
 */

/**
 * @typedef {object} OwnRows
 * @property {string[]} headings
 * @property {string[][]} cells A row for each task.
 * @property {string[] | null} changeovers
 * @property {string | null} total
 * @property {[color: string, cost: string | null] | null} end
 */

/**
 * @typedef {object} Scene
 * @property {number} count The pick-ups of the whole plan.
 * @property {{ pickup: string, take: string, verb: string, slot: string }} words
 * @property {string[]} notes
 * @property {Color[]} colors
 * @property {Pickup[]} pickups
 * @property {number[] | null} before The color of each pick-up of the file's own order.
 * @property {string[]} tasks
 * @property {Rule[]} rules
 * @property {Shapes | null} figure
 * @property {string[]} loaded What is on the machine at the start, slot by slot.
 * @property {OwnRows | null} own_rows
 * @property {import("./stitch_sheet.js").StitchSheet | null} [stitch_sheet]
 * @property {Why | null} why
 */

/**
 * @typedef {object} Scenes
 * @property {string[]} headings
 * @property {string | null} note
 * @property {Scene[]} scenes
 * @property {import("./cover.js").Cover | null} [cover] If the scenes are the hoops of an order.
 */

export {};
