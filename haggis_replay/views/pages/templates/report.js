"use strict";
// The whole replay page is in this file, and each round opens a fresh copy of it.
const html = JSON.parse(document.getElementById("replay").textContent);
const address = URL.createObjectURL(new Blob([html], { type: "text/html" }));
const viewer = document.getElementById("viewer");

for (const button of document.querySelectorAll("[data-round]")) {
  button.onclick = () => {
    const frame = document.createElement("iframe");
    frame.title = "Haggis replay";
    frame.src = `${address}#r${button.dataset.round}m0`;
    frame.onload = () => frame.focus();
    viewer.querySelector("iframe")?.remove();
    viewer.append(frame);
    viewer.showModal();
  };
}

// The frame has the focus, so it is the one that hears Escape.
window.addEventListener("message", ({ source, data }) => {
  if (data.haggisEscape && source === viewer.querySelector("iframe")?.contentWindow) viewer.close();
});
