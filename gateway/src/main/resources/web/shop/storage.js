// Wraps `localStorage`. If it is blocked, values are kept in memory until the page unloads.

const fallback = new Map();

/**
 * @param {string} name
 * @returns {any}
 */
export function loadValue(name) {
  try {
    return fallback.get(name) ?? JSON.parse(localStorage.getItem(`seckill:${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Returns the values whose name starts with `prefix`.
 * @param {string} prefix
 */
export function loadValuesByPrefix(prefix) {
  const names = new Set(fallback.keys());
  try {
    Object.keys(localStorage).forEach((key) => names.add(key.replace(/^seckill:/, "")));
  } catch {
    // Storage is blocked, so `fallback` holds all values.
  }
  return [...names]
    .filter((name) => name.startsWith(prefix))
    .map(loadValue)
    .filter(Boolean);
}

/**
 * @param {string} name
 * @param {unknown} value undefined deletes the entry
 */
export function storeValue(name, value) {
  try {
    if (value === undefined) {
      fallback.delete(name);
      localStorage.removeItem(`seckill:${name}`);
    } else {
      localStorage.setItem(`seckill:${name}`, JSON.stringify(value));
    }
  } catch {
    fallback.set(name, value);
  }
}
