"use strict";
const { games, shapes } = JSON.parse(document.getElementById("data").textContent);
const sections = document.querySelectorAll("section");
const chooser = document.querySelector("select");
let game, section;

function openGame(index) {
  game = games[index];
  section = sections[index];
  sections.forEach((each) => (each.hidden = each !== section));
  document.querySelector("svg").setAttribute("viewBox", game.viewBox);
  document.getElementById("board").innerHTML = shapes[game.board];
  show(game.at);
}

function destination(way) {
  if (way === "start") return 0;
  if (way !== "end") return game.frames[game.at][way] ?? game.at;
  let at = game.at;
  while (game.frames[at].next !== undefined) at = game.frames[at].next;
  return at;
}

function show(at) {
  const frame = game.frames[(game.at = at)];
  document.getElementById("pieces").innerHTML = frame.shapes.map((each) => shapes[each]).join("");
  document.getElementById("status").textContent = frame.status;
  for (const button of document.querySelectorAll("[data-go]")) {
    button.disabled = destination(button.dataset.go) === at;
  }
  for (const button of section.querySelectorAll("[data-frame]")) {
    button.removeAttribute("aria-current");
    if (button.dataset.first <= at && at <= button.dataset.frame) {
      button.setAttribute("aria-current", "step");
      button.scrollIntoView({ block: "nearest" });
    }
  }
}

const KEYS = {
  ArrowLeft: "previous", ArrowRight: "next",
  ArrowUp: "start", Home: "start", ArrowDown: "end", End: "end",
};
document.addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.target === chooser || event.altKey || event.metaKey) return;
  event.preventDefault();
  show(destination(KEYS[event.key]));
});
document.addEventListener("click", (event) => {
  const { go, frame } = event.target.dataset;
  if (go || frame) show(go ? destination(go) : Number(frame));
});
chooser?.addEventListener("change", () => {
  openGame(chooser.selectedIndex);
  chooser.blur();
});
openGame(chooser?.selectedIndex ?? 0);
