// Making elements. A text only ever goes in as text.

/** @param {string} id */
export const byId = (id) => document.getElementById(id);

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node|string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} title
 * @param {() => void} act
 */
export function button(title, act) {
  const element = make("button", "", title);
  element.onclick = act;
  return element;
}

/**
 * Fills an element only if its data has changed, so that a running game does not take a button from under a finger.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => (Node|string)[]} build
 */
export function fill(element, data, build) {
  const key = JSON.stringify(data);
  if (element.filledWith === key) return;
  element.filledWith = key;
  element.replaceChildren(...build());
}
