/** @import { Account, Activity, Second, SeenRequest } from "../api/account.js" */
import { rounded, visible } from "../model/text.js";
import { html, nothing } from "../ui/lit.js";
import { emptyState, errorBox } from "../ui/parts.js";
import { redraw } from "../ui/screen.js";
import { Task } from "../ui/task.js";
import { lineChart } from "./line-chart.js";

const POLL_MILLIS = 1000;

/** The account's traffic as it happens. */
export class ActivityPage {
  /** @type {Task<Activity>} */
  #activity = new Task();

  /** @type {Activity | undefined} what is shown while the page is paused */
  #held;

  #onlyFailures = false;

  /**
   * @param {Account} account
   * @param {AbortSignal} closed
   */
  constructor(account, closed) {
    this.#activity.poll(() => account.activity(), POLL_MILLIS, closed);
  }

  render() {
    const activity = this.#held ?? this.#activity.value;
    return html`<div class="page-head">
        <h1>Activity</h1>
        <button @click=${this.#togglePause}>${this.#held ? "Resume" : "Pause"}</button>
      </div>
      ${errorBox(this.#activity.error)} ${activity ? [charts(activity.seconds), this.#recent(activity)] : nothing}`;
  }

  /** @param {Activity} activity */
  #recent({ requests, failures }) {
    const shown = this.#onlyFailures ? failures : requests;
    const none = this.#onlyFailures
      ? emptyState("No errors", "No request to this account has failed.")
      : emptyState(
          "No requests yet",
          "Your programs' requests show here as they arrive. The console's own reads do not.",
        );
    return html`<section class="card">
      <div class="page-head">
        <h2>Recent requests</h2>
        <label class="check"><input type="checkbox" @change=${this.#toggleFailures} />Only errors</label>
      </div>
      ${shown.length > 0 ? requestTable(shown) : none}
    </section>`;
  }

  #togglePause = () => {
    this.#held = this.#held ? undefined : this.#activity.value;
    redraw();
  };

  #toggleFailures = () => {
    this.#onlyFailures = !this.#onlyFailures;
    redraw();
  };
}

/** @param {Second[]} seconds */
function charts(seconds) {
  const latency = (/** @type {"medianMillis" | "p99Millis"} */ measure) =>
    seconds.map((second) => (second.requests > 0 ? second[measure] : null));
  return html`<div class="charts">
    ${lineChart("Requests a second", "", [
      { label: "All", tone: "first", values: seconds.map((second) => second.requests) },
      { label: "Failed", tone: "bad", values: seconds.map((second) => second.failures) },
    ])}
    ${lineChart("Latency", " ms", [
      { label: "Median", tone: "first", values: latency("medianMillis") },
      { label: "99th percentile", tone: "second", values: latency("p99Millis") },
    ])}
  </div>`;
}

/** @param {SeenRequest[]} requests */
function requestTable(requests) {
  return html`<div class="scroller">
    <table class="list requests">
      <tr>
        <th scope="col">Time (UTC)</th>
        <th scope="col">Result</th>
        <th scope="col">Operation</th>
        <th scope="col">Request</th>
        <th scope="col" class="number">Took</th>
      </tr>
      ${requests.map(
        ({ time, status, errorCode, operation, method, path, millis }) =>
          html`<tr>
            <td class="hint" title=${time}>${time.slice(11, 23)}</td>
            <td><span class=${errorCode ? "badge bad" : "badge good"}>${status} ${errorCode}</span></td>
            <td>${operation}</td>
            <td class="code path">${visible(`${method} ${path}`)}</td>
            <td class="number">${rounded(millis)} ms</td>
          </tr>`,
      )}
    </table>
  </div>`;
}
