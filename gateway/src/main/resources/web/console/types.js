// The fields of admin API responses that the console reads.

/**
 * @typedef {{sku: string, name: string, price: number, limitPerShopper: number, stock: number,
 *   available: number, held: number, sold: number, waiting: number}} Item
 */
/**
 * @typedef {import("../lib/types.js").SaleDefinition & {items: Item[], graceSeconds: number, checkoutUrl?:
 *   string}} Sale
 */
/**
 * @typedef {{sku: string, name: string, description?: string, brand?: string, imageUrl?: string,
 *   listPrice: number, currency: string, stock: number}} Product
 */
/**
 * @typedef {{paymentId: string, orderId: string, amount: number, currency: string, heard: string[],
 *   reason?: string, refundDue: boolean, at: string}} Payment
 */
/** @typedef {import("../lib/types.js").Order & {shopper: string}} Order */
/**
 * @typedef {{at: string, orders: number, refusals: Record<string, number>, p50Millis: number,
 *   p99Millis: number}} TrafficSample
 */

/**
 * @typedef {object} LiveStatus
 * @property {string} now
 * @property {Sale["state"]} state
 * @property {number} revision
 * @property {Pick<Item, "sku" | "available" | "held" | "sold" | "waiting">[]} items
 * @property {{joined: number, admitted: number}} [queue]
 * @property {number} visitors
 * @property {number} backlog
 * @property {boolean} recording
 * @property {TrafficSample[]} seconds
 */

export {};
