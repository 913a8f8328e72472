/** An error response or a network failure. Its message can be shown to the user. */
export class ProblemError extends Error {
  /**
   * @param {{status: number, code: string, title?: string, detail?: string, field?: string,
   *   retryAfterSeconds?: number}} body
   */
  constructor(body) {
    super(body.detail ?? body.title);
    this.status = body.status;
    this.code = body.code;
    this.field = body.field;
    this.retryAfterSeconds = body.retryAfterSeconds;
  }

  /**
   * Creates the error of a client-side validation of `field`.
   * @param {string} field
   * @param {string} message
   */
  static ofInvalidField(field, message) {
    return new ProblemError({ status: 422, code: "invalid", field, detail: `${field} ${message}` });
  }

  /**
   * Creates the error for a response from a proxy or a captive portal. The outcome of the request
   * is unknown, whatever `status` is.
   * @param {number} status
   */
  static ofUnexpectedResponse(status) {
    const title = `Something else answered in the server's place (${status}); try again in a moment.`;
    return new ProblemError({ status, code: "unavailable", title });
  }
}

/** The longest time for which a request is retried, so that an abandoned tab stops sending. */
export const RETRY_TIMEOUT_MILLIS = 5 * 60_000;

/** @typedef {{body?: unknown, headers?: Record<string, string>, timeoutSeconds?: number}} RequestOptions */

/**
 * Sends one request. A `Blob` body is sent unchanged, and any other body as JSON.
 * @param {string} route a method and a path, such as "GET /api/sales"
 * @param {RequestOptions} [options]
 * @returns {Promise<{data: any, etag: string}>}
 */
export async function sendRequest(route, { body, headers, timeoutSeconds = 15 } = {}) {
  const [method, path] = route.split(" ");
  const isFile = body instanceof Blob;
  let response, text;
  try {
    response = await fetch(path, {
      method,
      headers: {
        "Seckill-Csrf": "1",
        "Content-Type": isFile ? "application/octet-stream" : "application/json",
        ...headers,
      },
      body: isFile ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(timeoutSeconds * 1000),
    });
    text = await response.text();
  } catch {
    throw new ProblemError({
      status: 0,
      code: "offline",
      title: "There was no answer; check your connection and try again.",
    });
  }
  const contentType = response.headers.get("Content-Type")?.split(";")[0];
  const data = tryParseJson(text);
  if (response.ok && (!text || (contentType === "application/json" && data))) {
    return { data, etag: response.headers.get("ETag") ?? "" };
  }
  const isProblem = contentType === "application/problem+json" && typeof data?.code === "string";
  throw isProblem
    ? new ProblemError({ ...data, status: response.status })
    : ProblemError.ofUnexpectedResponse(response.status);
}

/** @param {string} text */
function tryParseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * Returns whether `error` is transient or leaves the outcome of the request unknown.
 * @param {unknown} error
 */
export function isRetryable(error) {
  return ["offline", "unavailable", "rate-limited", "internal"].some((code) =>
    hasErrorCode(error, code),
  );
}

/**
 * @param {unknown} error
 * @param {string} code
 */
export function hasErrorCode(error, code) {
  return error instanceof ProblemError && error.code === code;
}

/**
 * Calls `request` until it succeeds or fails with an error that is not retryable. The backoff is
 * exponential with jitter, so that clients do not retry in step.
 * @template T
 * @param {() => Promise<T>} request must be idempotent
 * @param {{maxAttempts?: number, deadlineMillis?: number, onRetry?: () => void}} [options]
 */
export async function retryRequest(
  request,
  { maxAttempts = Infinity, deadlineMillis = Date.now() + RETRY_TIMEOUT_MILLIS, onRetry } = {},
) {
  for (let attemptCount = 1; ; attemptCount++) {
    try {
      return await request();
    } catch (error) {
      if (!isRetryable(error) || attemptCount >= maxAttempts) {
        throw error;
      }
      onRetry?.();
      const retryAfterSeconds = /** @type {ProblemError} */ (error).retryAfterSeconds ?? 0;
      await sleepSeconds(
        Math.max(retryAfterSeconds, Math.min(2 ** attemptCount / 4, 5)) * (1 + Math.random() / 2),
      );
      // Checked after the backoff, because the device may have been suspended during it.
      if (Date.now() > deadlineMillis) {
        throw error;
      }
    }
  }
}

/**
 * Calls `task` forever, with `intervalSeconds` between calls. A failure does not stop the loop.
 * @param {number} intervalSeconds
 * @param {() => Promise<unknown>} task
 */
export async function startPolling(intervalSeconds, task) {
  for (;;) {
    await sleepSeconds(intervalSeconds);
    await task().catch(ignoreProblem);
  }
}

/**
 * Error handler for optional requests: ignores a `ProblemError` and reports any other error.
 * @param {unknown} error
 * @returns {undefined}
 */
export function ignoreProblem(error) {
  if (!(error instanceof ProblemError)) {
    reportError(error);
  }
}

/** @param {number} seconds */
export function sleepSeconds(seconds) {
  return new Promise((resolve) => setTimeout(resolve, seconds * 1000));
}

/**
 * Returns a query string of the non-empty `values`.
 * @param {Record<string, string | number | null | undefined>} values
 */
export function toQueryString(values) {
  const entries = Object.entries(values).filter(([, value]) => value);
  return entries.length
    ? `?${new URLSearchParams(entries.map(([name, value]) => [name, String(value)]))}`
    : "";
}

/** Returns a random id. `crypto.randomUUID` is not used because it requires HTTPS. */
export function createRandomId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join(
    "-",
  );
}
