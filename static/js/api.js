// The site's own client for /api/v1/.
import { gettext } from "./i18n.js";

const RETRY_DELAYS_MS = [400, 1500];

export class ApiError extends Error {
  constructor(status, { code, detail, fields }) {
    super(detail);
    Object.assign(this, { status, code, detail, fields });
  }
}

export function csrfToken() {
  return document.querySelector("[name=csrfmiddlewaretoken]")?.value ?? "";
}

// crypto.randomUUID exists only on HTTPS and loopback.
export function randomKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Sending again is safe: a POST keeps its Idempotency-Key.
async function fetchPatiently(url, options) {
  for (let attempt = 0; ; attempt += 1) {
    try {
      return await fetch(url, options);
    } catch (error) {
      if (options.signal?.aborted) throw error;
      if (attempt === RETRY_DELAYS_MS.length) {
        throw new ApiError(0, { code: "offline", detail: gettext("The server cannot be reached. Check your connection.") });
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAYS_MS[attempt]));
    }
  }
}

/** Resolves with the answer's JSON (null for 204) or rejects with an ApiError. `path` is relative to /api/v1/. */
export async function request(method, path, body, { signal, key } = {}) {
  const headers = { Accept: "application/json" };
  if (method !== "GET") headers["X-CSRFToken"] = csrfToken();
  if (method === "POST") headers["Idempotency-Key"] = key ?? randomKey();
  if (body !== undefined) headers["Content-Type"] = "application/json";
  const url = new URL(path, `${location.origin}/api/v1/`);
  const response = await fetchPatiently(url, { method, headers, signal, body: JSON.stringify(body) });
  const isJson = response.status !== 204 && response.headers.get("Content-Type")?.includes("json");
  const answer = isJson ? await response.json() : null;
  if (response.ok) return answer;
  const fallback = { code: "server_error", detail: gettext("The server could not answer. Try again in a moment.") };
  throw new ApiError(response.status, { ...fallback, ...answer });
}

export const get = (path, options) => request("GET", path, undefined, options);
export const post = (path, body = {}, options) => request("POST", path, body, options);
export const remove = (path, options) => request("DELETE", path, undefined, options);
