"use strict";
// Saving a figure as a PNG: its SVG and its words, where the page has put them, between a heading and the credit.

const IMAGE_WIDTH = 1600;
const IMAGE_MARGIN = 20;
const PNG_HEAD = 33; // Bytes.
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
    if (text.parentElement.closest("svg, .save")) continue;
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

/** Paints the backgrounds and the rules of a table or a key, which are not SVG. */
function drawBoxes(pen, node) {
  for (const each of node.querySelectorAll(":not(svg, svg *, button)")) {
    const [style, box] = [getComputedStyle(each), each.getBoundingClientRect()];
    pen.fillStyle = style.backgroundColor;
    pen.beginPath();
    pen.roundRect(box.left, box.top, box.width, box.height, parseFloat(style.borderTopLeftRadius) || 0);
    pen.fill();
    pen.fillStyle = style.borderBottomColor;
    if (parseFloat(style.borderBottomWidth)) pen.fillRect(box.left, box.bottom - 0.5, box.width, 1);
  }
}

/** The PNG with a description in its metadata, in a chunk after its header. */
function described(blob, text) {
  const chunk = new TextEncoder().encode(`iTXtDescription\0\0\0\0\0${text}`);
  let checksum = -1;
  for (const byte of chunk) {
    checksum ^= byte;
    for (let bit = 0; bit < 8; bit++) checksum = (checksum >>> 1) ^ (0xedb88320 & -(checksum & 1));
  }
  const word = (value) => Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
  const parts = [blob.slice(0, PNG_HEAD), word(chunk.length - 4), chunk, word(~checksum), blob.slice(PNG_HEAD)];
  return new Blob(parts, { type: "image/png" });
}

/** What goes under a saved figure: what it covers, a line of credit, and the theme's byline and logo. */
function imageFoot() {
  const { credit, byline, logo } = xt.imprint;
  const credits = [xt.data_credit || find("#credit").textContent, credit].filter(Boolean);
  return [
    html("p", { class: "small-print" }, find("#covers").textContent.replaceAll(" are held", " are in the data")),
    html(
      "p",
      { class: "small-print imprint" },
      html("span", {}, credits.map((each) => each.replace(/\.?$/, ". ")).join(""), byline && html("b", {}, byline)),
      logo && html("img", { src: logo, alt: "" }),
    ),
  ];
}

async function saveImage(node) {
  const subject = [find("h1"), find("main .subject")]
    .map((each) => each?.textContent.trim())
    .filter(Boolean)
    .join(" · ");
  // A copy out of sight has room for these, and leaves the page as it is.
  const sheet = fill(node.cloneNode(true), { "aria-hidden": "true" }, imageFoot());
  sheet.prepend(html("p", { class: "note" }, html("b", {}, subject)));
  sheet.classList.add("saving");
  sheet.style.cssText += `;position:fixed;top:0;left:0;height:auto;opacity:0;width:${node.getBoundingClientRect().width}px`;
  node.after(sheet);
  try {
    const logo = sheet.querySelector(".imprint img");
    await logo?.decode();
    // A table that scrolls on a small screen is saved whole.
    const hidden = [...sheet.querySelectorAll(".scrolls")].map((each) => each.scrollWidth - each.clientWidth);
    sheet.style.width = `${sheet.getBoundingClientRect().width + Math.max(0, ...hidden)}px`;
    const box = sheet.getBoundingClientRect();
    const zoom = IMAGE_WIDTH / (box.width + 2 * IMAGE_MARGIN);
    const canvas = html("canvas", { width: IMAGE_WIDTH, height: Math.ceil(zoom * (box.height + 2 * IMAGE_MARGIN)) });
    const pen = canvas.getContext("2d");
    pen.fillStyle = getComputedStyle(sheet.closest(".panel, .card") ?? document.body).backgroundColor;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.scale(zoom, zoom);
    pen.translate(IMAGE_MARGIN - box.left, IMAGE_MARGIN - box.top);
    drawBoxes(pen, sheet);
    if (logo)
      pen.drawImage(logo, ...["left", "top", "width", "height"].map((side) => logo.getBoundingClientRect()[side]));
    for (const drawing of sheet.querySelectorAll("svg:not(svg svg)")) {
      const { left, top, width, height } = drawing.getBoundingClientRect();
      if (width) pen.drawImage(await svgImage(drawing, zoom * width, zoom * height), left, top, width, height);
    }
    drawWords(pen, sheet);
    const name = fileName(`${find("h1").textContent} ${node.querySelector("h3").textContent}`);
    const caption = [subject, ...["#covers", "#credit", "#footnote"].map((each) => find(each).textContent)].join(" ");
    saveFile(`${name.slice(0, 100)}.png`, described(await new Promise((resolve) => canvas.toBlob(resolve)), caption));
  } finally {
    sheet.remove();
  }
}
