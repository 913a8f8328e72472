import { createNotice, getErrorMessage } from "../lib/components.js";
import { h, replaceContent } from "../lib/dom.js";
import { ignoreProblem } from "../lib/http.js";

const DEBOUNCE_MILLIS = 250;

/**
 * Calls `search` as `input` changes, and shows its results. Out-of-order responses are discarded.
 * @param {HTMLInputElement} input
 * @param {(text: string) => Promise<import("../lib/dom.js").Child>} search
 */
export async function createLiveSearch(input, search) {
  const element = h("div", "", await search(""));
  let timer = 0;
  let requestCount = 0;

  async function refreshResults() {
    const requestNumber = ++requestCount;
    const results = await search(input.value.trim()).catch(
      (error) => ignoreProblem(error) ?? createNotice("error", getErrorMessage(error)),
    );
    if (requestNumber === requestCount) {
      replaceContent(element, results);
    }
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(refreshResults, DEBOUNCE_MILLIS);
  });
  input.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  return { element, refreshResults };
}
