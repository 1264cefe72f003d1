// Starts the viewer in a saved page, which may be in the frame of a notebook or a report.
import { mountViewer } from "./viewer.js";

const packedGame = JSON.parse(document.getElementById("game").textContent);
mountViewer(document.querySelector("main"), packedGame, { address: "" });

if (window !== parent) {
  const sendHeight = () => parent.postMessage({ haggisHeight: document.body.offsetHeight + 1 }, "*");
  new ResizeObserver(sendHeight).observe(document.body);
  window.addEventListener("keydown", ({ key, defaultPrevented }) => {
    if (key === "Escape" && !defaultPrevented && !document.querySelector("dialog[open]")) {
      parent.postMessage({ haggisEscape: true }, "*");
    }
  });
}
