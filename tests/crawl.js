// What is wrong with the page as it stands, and where its links go.
(async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const seen = (selector) => all(selector).filter((node) => node.checkVisibility());
  const settled = async () => {
    do await new Promise((resolve) => setTimeout(resolve, 5));
    while (document.querySelector("main").getAttribute("aria-busy") === "true");
  };
  const [faults, links] = [new Set(), new Set()];
  function look() {
    const text = document.body.innerText;
    const notes = all("svg text, svg title").map((node) => node.textContent).join(" ");
    for (const node of seen("#problem")) faults.add(`says: ${node.innerText}`);
    for (const [word] of `${text} ${notes}`.matchAll(/.{0,30}(\b(NaN|null|undefined|Infinity)\b|\[object).{0,30}/g)) faults.add(`shows ${word}`);
    for (const [id] of document.querySelector("main").innerText.matchAll(/\b[a-z]+-[0-9a-f]{10}\b/g)) faults.add(`names ${id}`);
    for (const node of seen("main :is(.panel, .card, figure, .table, section, .tiles)")) {
      const shown = [...node.querySelectorAll("h2, h3, button")].filter((each) => each.checkVisibility());
      const headings = shown.reduce((sum, each) => sum + each.innerText.length, 0);
      if (node.innerText.trim().length <= headings + 2 && !node.querySelector("svg *")) faults.add(`empty: ${node.outerHTML.slice(0, 150)}`);
    }
    for (const node of seen(".no-rows")) faults.add(`no rows in ${node.closest(".table").id}`);
    for (const node of all("svg")) if (/="[^"]*(NaN|undefined|Infinity)/.test(node.outerHTML)) faults.add(`misdrawn: ${node.ariaLabel}`);
    if (document.documentElement.scrollWidth > innerWidth) faults.add("wider than the screen");
    if (!document.querySelector("#credit").innerText) faults.add("no credit");
    for (const link of all("a[href]")) links.add(link.getAttribute("href"));
  }

  await settled();
  // A control that shows another value than the address asked for has fallen back: the link was dead.
  const hash = location.hash.slice(1);
  for (const [name, value] of new URLSearchParams(hash)) {
    const control = seen(`select[name="${name}"]`)[0];
    if (control && control.value !== value) faults.add(`${name} is ${control.value}`);
  }
  if (hash && !hash.includes("=") && !document.getElementById(hash)) faults.add("no such anchor");
  for (const folded of all("details")) folded.open = true;
  await settled();
  look();
  for (let at = 0; at < seen(".tabs button").length; at += 1) {
    if (seen(".tabs button")[at].ariaPressed === "true") continue;
    seen(".tabs button")[at].click();
    await settled();
    look();
  }
  return { faults: [...faults], links: [...links] };
})()
