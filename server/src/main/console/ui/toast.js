const SHOWN_MILLIS = 5000;

/** It is in the page from the start, or a screen reader would not notice it. */
const region = Object.assign(document.createElement("div"), { className: "toast", role: "status" });
document.body.append(region);

let timer = 0;

/**
 * Says briefly that something was done.
 *
 * @param {string} text
 */
export function toast(text) {
  region.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => (region.textContent = ""), SHOWN_MILLIS);
}
