// The fields of API responses that both the shop and the console read.

/**
 * @typedef {object} SaleDefinition
 * @property {string} id
 * @property {string} name
 * @property {"scheduled" | "open" | "paused" | "ended" | "settled"} state
 * @property {boolean} cancelled
 * @property {string} currency
 * @property {string} startsAt
 * @property {string} endsAt
 * @property {"none" | "webhook" | "test"} payment
 * @property {number} holdSeconds
 * @property {boolean} ships
 * @property {"open" | "queue" | "raffle"} admission
 * @property {"anyone" | "confirmed" | "own"} audience
 * @property {{perSecond: number, passSeconds: number, headStartSeconds: number}} [queue]
 * @property {{drawAt: string, stage: string, seedHash: string}} [raffle]
 */

/**
 * @typedef {object} Order
 * @property {string} id
 * @property {string} sale
 * @property {"held" | "confirmed" | "cancelled" | "expired" | "refund-due" | "refunded"} state
 * @property {{sku: string, quantity: number, unitPrice: number}[]} lines
 * @property {number} total
 * @property {string} currency
 * @property {string} createdAt
 * @property {string} [expiresAt]
 * @property {Address} [address]
 * @property {string} [checkoutUrl]
 */

/**
 * @typedef {{id: string, name: string, line1: string, line2?: string, city: string, region?:
 *   string, postalCode?: string, country: string}} Address
 */

/**
 * @template T
 * @typedef {{items: T[], next: string | null}} Page
 */

export {};
