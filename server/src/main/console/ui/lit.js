// The template library. It puts every interpolated value into the page as text or as an attribute, never as markup.

export { html, nothing, render, svg } from "../lit-html/lit-html.js";
export { keyed } from "../lit-html/directives/keyed.js";
export { live } from "../lit-html/directives/live.js";
