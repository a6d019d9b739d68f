"use strict";
const byId = (id) => document.getElementById(id);
const branches = document.querySelectorAll(".branch");
const loops = [...document.querySelectorAll("article")].map((card, number) => ({
  card,
  branch: branches[number],
  words: [...card.querySelectorAll("h3, p, dd")].map((part) => part.textContent).join("\n").toLowerCase(),
}));

function applyFilters() {
  const outcomes = [...document.querySelectorAll("[name=outcome]:checked")].map((box) => box.value);
  const sought = byId("search").value.trim().toLowerCase();
  for (const { card, branch, words } of loops) {
    card.hidden = branch.hidden = !(
      outcomes.includes(card.dataset.outcome) &&
      (!byId("advised").checked || "advised" in card.dataset) &&
      Number(card.dataset.gain) >= Number(byId("least").value) &&
      words.includes(sought)
    );
  }
  for (const section of document.querySelectorAll("section")) {
    section.hidden = !section.querySelector("article:not([hidden]), .branch:not([hidden])");
  }
  byId("shown").value = `${loops.filter(({ card }) => !card.hidden).length} of ${loops.length} shown`;
}

function unfoldTarget() {
  for (const nests of document.querySelectorAll("article:target details")) nests.open = true;
}

byId("filters").addEventListener("input", applyFilters);
addEventListener("hashchange", unfoldTarget);
addEventListener("load", unfoldTarget);
applyFilters();
