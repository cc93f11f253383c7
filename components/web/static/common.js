// How long a browser gets to take over a download.
const DOWNLOAD_MS = 60_000;

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

/** A new element. String children become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** The server's JSON or HTML, or an Error with its message and `status`. */
export async function request(method, url, body, signal) {
  return content(await respond(method, url, body, signal));
}

/**
 * Saves a file under the server's name for it, and gives what the server notes about it.
 * A plain link could not say why it failed.
 */
export async function download(url) {
  const response = await respond("GET", url);
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  return decodeURIComponent(response.headers.get("Export-Notice"));
}

async function respond(method, url, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const options = { method, headers, body: JSON.stringify(body), signal };
  const response = await fetch(url, options).catch(() => {
    throw new Error("the server cannot be reached");
  });
  if (response.ok) return response;
  const problem = await content(response);
  const message = problem.detail || `the server failed, with status ${response.status}`;
  throw Object.assign(new Error(message), { status: response.status });
}

function content(response) {
  const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
  return isJson ? response.json() : response.text();
}

export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Shows a message in `node`, or hides it if there is none. */
export function report(node, message = "") {
  node.textContent = capitalized(message);
  node.hidden = !message;
}
