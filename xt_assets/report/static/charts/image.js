"use strict";
// Saving a figure as a PNG: its SVG and its words, where the page has put them, between a heading and the credit.

const IMAGE_WIDTH = 1600;
const IMAGE_MARGIN = 20;
// An SVG drawn as an image cannot see the style sheet.
const PAINTED = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linejoin",
  "stroke-linecap",
  "opacity",
  "paint-order",
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
  "dominant-baseline",
  "vector-effect",
  "stop-color",
  "display",
  "visibility",
];

async function svgImage(drawing, width, height) {
  const copy = fill(drawing.cloneNode(true), { width, height }, []);
  const copies = [copy, ...copy.querySelectorAll("*")];
  [drawing, ...drawing.querySelectorAll("*")].forEach((node, at) => {
    const style = getComputedStyle(node);
    for (const name of PAINTED) copies[at].style.setProperty(name, style.getPropertyValue(name));
  });
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  return image;
}

function drawWords(pen, node) {
  const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (text.parentElement.closest("svg, button")) continue;
    const { fontWeight, fontSize, fontFamily, color } = getComputedStyle(text.parentElement);
    Object.assign(pen, { font: `${fontWeight} ${fontSize} ${fontFamily}`, fillStyle: color, textBaseline: "middle" });
    // A line can break after a hyphen.
    for (const word of text.data.matchAll(/[^\s\-–]+[-–]*|[-–]+/g)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const box = [...range.getClientRects()].findLast((each) => each.width);
      if (box) pen.fillText(word[0], box.left, box.top + box.height / 2, box.width);
    }
  }
}

async function saveImage(node) {
  const subject = [find("h1"), find("main .subject")]
    .map((each) => each?.textContent.trim())
    .filter(Boolean)
    .join(" · ");
  const around = [
    html("p", { class: "note" }, html("b", {}, subject)),
    html("p", { class: "small-print" }, `${find("#covers").textContent} ${find("#credit").textContent}`),
  ];
  // A copy out of sight has room for these, and leaves the page as it is.
  const sheet = fill(node.cloneNode(true), { "aria-hidden": "true" }, [around[1]]);
  sheet.prepend(around[0]);
  sheet.style.cssText += `;position:fixed;top:0;left:0;height:auto;opacity:0;width:${node.getBoundingClientRect().width}px`;
  node.after(sheet);
  try {
    const box = sheet.getBoundingClientRect();
    const zoom = IMAGE_WIDTH / (box.width + 2 * IMAGE_MARGIN);
    const canvas = html("canvas", { width: IMAGE_WIDTH, height: Math.ceil(zoom * (box.height + 2 * IMAGE_MARGIN)) });
    const pen = canvas.getContext("2d");
    pen.fillStyle = getComputedStyle(sheet.closest(".panel, .card") ?? document.body).backgroundColor;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.scale(zoom, zoom);
    pen.translate(IMAGE_MARGIN - box.left, IMAGE_MARGIN - box.top);
    for (const drawing of sheet.querySelectorAll("svg:not(svg svg)")) {
      const { left, top, width, height } = drawing.getBoundingClientRect();
      if (width) pen.drawImage(await svgImage(drawing, zoom * width, zoom * height), left, top, width, height);
    }
    drawWords(pen, sheet);
    const name = fileName(`${find("h1").textContent} ${node.querySelector("h3").textContent}`);
    saveFile(`${name.slice(0, 100)}.png`, await new Promise((resolve) => canvas.toBlob(resolve)));
  } finally {
    sheet.remove();
  }
}
