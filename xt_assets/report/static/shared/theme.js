"use strict";
// Light or dark: the system's, until the reader chooses. It runs before the page is painted.

try {
  if (localStorage.getItem("xt-theme")) document.documentElement.dataset.theme = localStorage.getItem("xt-theme");
} catch {} // A browser may refuse storage, and the choice then lasts for one page.

addEventListener("click", ({ target }) => {
  if (!target.closest?.("#theme")) return;
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  try {
    localStorage.setItem("xt-theme", dataset.theme);
  } catch {}
});
