import { rounded } from "../model/text.js";
import { html, svg } from "../ui/lit.js";

/** @typedef {{label: string, tone: string, values: (number | null)[]}} Series null leaves a gap; `tone` is a class */

/**
 * Series over the same seconds, the last of which is now.
 *
 * @param {string} title
 * @param {string} unit
 * @param {Series[]} series
 */
export function lineChart(title, unit, series) {
  const seconds = series[0].values.length;
  const top = roundUp(Math.max(...series.flatMap(({ values }) => values.map((value) => value ?? 0))));
  return html`<figure class="card chart">
    <figcaption>
      <h2>${title}</h2>
      ${series.map(({ label, tone, values }) => {
        const latest = values.findLast((value) => value !== null);
        return html`<span class="legend ${tone}"
          >${label} <b>${latest === undefined ? "–" : rounded(latest) + unit}</b></span
        >`;
      })}
    </figcaption>
    <div class="scale">${[top, top / 2, 0].map((value) => html`<span>${rounded(value)}</span>`)}</div>
    <svg viewBox="0 0 ${seconds - 1} 100" preserveAspectRatio="none" aria-hidden="true">
      <path class="rule" d="M0 0h${seconds - 1}M0 50h${seconds - 1}M0 100h${seconds - 1}" />
      ${series.toReversed().map(({ tone, values }) => svg`<path class=${tone} d=${pathOf(values, top)} />`)}
    </svg>
    <div class="span"><span>${seconds} s ago</span><span>now</span></div>
  </figure>`;
}

/**
 * Each run starts with a stroke of no length, which shows a lone value as a dot.
 *
 * @param {(number | null)[]} values
 * @param {number} top
 */
function pathOf(values, top) {
  return values
    .map((value, x) => {
      const startsRun = (values[x - 1] ?? null) === null;
      return value === null ? "" : `${startsRun ? "M" : "L"}${x} ${100 - (100 * value) / top}${startsRun ? "h0" : ""}`;
    })
    .join("");
}

/**
 * To 1, 2 or 5 times a power of ten.
 *
 * @param {number} value
 */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value || 1));
  return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}
