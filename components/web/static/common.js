export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

/** A new element. String children become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** The server's JSON or HTML, or an Error with its message and `status`. */
export async function request(method, url, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(url, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("the server cannot be reached");
  });
  const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
  const content = await (isJson ? response.json() : response.text());
  if (response.ok) return content;
  throw Object.assign(new Error(content.detail ?? content), { status: response.status });
}

export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Shows a message in `node`, or hides it if there is none. */
export function report(node, message = "") {
  node.textContent = capitalized(message);
  node.hidden = !message;
}
