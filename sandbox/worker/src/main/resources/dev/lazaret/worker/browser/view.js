// Scrolls as a person can, says where words are in the window, and takes their ink away.

/** How far animations are wound forward, in milliseconds. Nobody waits for a later state. */
const PATIENCE = 10000;
/** Quotes below this depth are not indented further, so that a long thread stays legible. */
const MAX_INDENTED_QUOTES = 8;
const ERASED = "e" + Math.random().toString(36).slice(2);
const eraser = new CSSStyleSheet();
eraser.replaceSync(`:root::highlight(${ERASED}) { color: transparent }`);

const windowBox = () => new DOMRect(0, 0, innerWidth, innerHeight);
const wound = new WeakSet();
let erasures = [];
let veils = [];
let refused = new Set();

/** Brings animations to rest, so that two pictures of the page differ only where we make them. */
function rest() {
  for (const root of [document, ...roots.values()]) {
    for (const animation of act(root, "getAnimations")) {
      if (animation.playState !== "running" || !(animation.timeline instanceof DocumentTimeline))
        continue;
      const left = animation.effect.getComputedTiming().endTime - animation.currentTime;
      if (left < PATIENCE && animation.playbackRate > 0) {
        animation.finish();
      } else {
        const time = animation.currentTime + PATIENCE;
        animation.pause();
        animation.currentTime = time;
      }
    }
    for (const element of act(root, "querySelectorAll", "svg, video, marquee")) {
      if (element instanceof SVGSVGElement && !wound.has(element)) {
        wound.add(element);
        element.pauseAnimations();
        element.setCurrentTime(PATIENCE / 1000);
      } else if (element instanceof HTMLVideoElement) element.pause();
      else if (element instanceof HTMLMarqueeElement) element.stop();
    }
  }
}

function flattenQuotes() {
  const deep = act(document, "querySelectorAll", "blockquote ".repeat(MAX_INDENTED_QUOTES + 1));
  const modest = (length) => parseFloat(length) >= 0 && parseFloat(length) <= 60;
  const indented = [...deep].filter((quote) => {
    const style = getComputedStyle(quote);
    return [style.marginLeft, style.paddingLeft, style.borderLeftWidth].every(modest);
  });
  for (const quote of indented) {
    for (const property of ["margin-inline", "padding-inline", "border-inline-width"]) {
      quote.style.setProperty(property, "0", "important");
    }
  }
}

function nextFrame() {
  rest();
  return new Promise((done) => requestAnimationFrame(done));
}

function windowAxes() {
  const { overflowX, overflowY } = getComputedStyle(windowElement());
  const fixed = window.frameElement?.getAttribute("scrolling") === "no";
  return {
    x: !fixed && !/hidden|clip/.test(overflowX),
    y: !fixed && !/hidden|clip/.test(overflowY),
  };
}

/** Scrolls most of a screen down, or back to the top. Says whether anything moved. */
function pageDown(back) {
  if (!own(document, "documentElement")) return false;
  const movable = windowAxes().y ? [own(document, "scrollingElement")] : [];
  for (
    let e = act(document, "elementFromPoint", innerWidth / 2, innerHeight / 2);
    e;
    e = own(e, "parentElement")
  ) {
    if (scrollAxes(e, getComputedStyle(e))?.y) movable.push(e);
  }
  return (
    movable.filter(Boolean).filter((element) => {
      const before = own(element, "scrollTop");
      act(element, "scrollTo", { top: back ? 0 : before + 0.9 * innerHeight, behavior: "instant" });
      return own(element, "scrollTop") !== before;
    }).length > 0
  );
}

function placeOf(word) {
  if (word.node) {
    if (word.node.data !== word.data || !word.node.isConnected) return new DOMRect();
    range.setStart(word.node, word.start);
    range.setEnd(word.node, word.end);
    return range.getBoundingClientRect();
  }
  const box = boxOf(word.holder);
  const [x, y, width, height] = word.offset ?? [0, 0, box.width, box.height];
  return new DOMRect(box.x + x, box.y + y, width, height);
}

function shift(box, frame, axes, scrolled, share) {
  const start = box.x - frame.x + scrolled;
  const left = start >= 0 && start + box.width <= frame.width ? -scrolled : box.x - frame.x - 20;
  const top = box.y - frame.y - share * Math.max(0, frame.height - box.height);
  return { left: axes.x ? left : 0, top: axes.y ? top : 0, behavior: "instant" };
}

/** Scrolls until the box is at a share of the window's height, and returns where it then is. */
function scrollTowards(holder, place, share) {
  for (const { element, axes } of effectsOf(holder).scrollers ?? []) {
    act(
      element,
      "scrollBy",
      shift(place(), boxOf(element), axes, own(element, "scrollLeft"), share),
    );
  }
  scrollBy(shift(place(), windowBox(), windowAxes(), scrollX, share));
  const box = place();
  const common = intersection(box, windowBox());
  const inView = shareWithin(box, windowBox()) >= 0.5 || common.height > innerHeight / 2;
  return inView ? [box.x, box.y, box.width, box.height] : null;
}

function aim(id, share) {
  return scrollTowards(words[id].holder, () => placeOf(words[id]), share);
}

/** Where a frame's content starts in this window, and its scale. */
function frameOrigin(id) {
  const frame = nodes[id];
  const box = boxOf(frame);
  const style = getComputedStyle(frame);
  const scale = Math.min(box.width / frame.offsetWidth, box.height / frame.offsetHeight) || 0;
  const [left, top] = [parseFloat(style.paddingLeft), parseFloat(style.paddingTop)];
  return [
    box.x + scale * (frame.clientLeft + left),
    box.y + scale * (frame.clientTop + top),
    scale,
  ];
}

function aimInFrame(id, [x, y, width, height], share) {
  const place = () => {
    const [left, top, scale] = frameOrigin(id);
    return new DOMRect(left + scale * x, top + scale * y, scale * width, scale * height);
  };
  return scrollTowards(nodes[id], place, share);
}

/** The images and frames that were not loaded here, but that a person's browser may show. */
function missingImages() {
  const missing = (address) => refused.has(address.split("#")[0]) || address.startsWith("cid:");
  return imaged.filter(({ element, address }) =>
    missing(
      String(
        address ?? (element.currentSrc || element.poster || element.src || element.data || ""),
      ),
    ),
  );
}

/** The element that must lose its ink for this word to, if no range can do it. */
function painterOf(word, look) {
  if (!word.node && !word.pseudo) return { element: word.holder, frames: { opacity: 0 } };
  if (look.effects.painter) {
    return {
      ...look.effects.painter,
      frames: { backgroundImage: "none", backgroundColor: "transparent" },
    };
  }
  if (word.pseudo)
    return { element: word.holder, pseudo: word.pseudo, frames: { color: "transparent" } };
  return look.drawn
    ? { element: word.holder, frames: { fill: "transparent", stroke: "transparent" } }
    : null;
}

/** Describes words as they are now. The names are those of the record Measurement. */
function measure(wanted, refusedAddresses) {
  forgetStyles();
  refused = new Set(refusedAddresses);
  const bars = pinned.map((element) => [element, boxOf(element)]);
  const gaps = missingImages().map((image) => ({ ...image, box: boxOf(image.element) }));
  return wanted.map((id) => {
    const word = words[id];
    const box = placeOf(word);
    const look = lookOf(word.holder, word.pseudo);
    const painter = painterOf(word, look);
    const around = (element) => act(element, "contains", word.holder);
    const near = gaps.filter((gap) => gap.pseudo || shareWithin(box, gap.box) > 0.2);
    const foreign = near.filter((gap) => gap.pseudo || !around(gap.element));
    const { echoes, rounded, scrollers = [] } = look.effects;
    return {
      box: [box.x, box.y, box.width, box.height],
      em: look.em || 0,
      upright: look.upright,
      rgb: look.rgb,
      shadow: look.shadow,
      font: look.font,
      family: look.font === "OWN" ? look.family : "",
      colour: look.colour,
      size: look.size,
      veto: look.veto,
      suspect: suspect(look, box),
      painter: painter ? idOf(painter.element) + (painter.pseudo ?? "") : undefined,
      echoes,
      rounded,
      scrolledAway: scrollers.some((scroller) => shareWithin(box, scroller.box) < 0.95),
      underBar: bars.some(([element, bar]) => shareWithin(box, bar) > 0 && !around(element)),
      nearImage: foreign.some((gap) => !gap.background),
      nearBackground: foreign.some((gap) => gap.background),
      onImage: near.length > 0,
      backdropMissing:
        near.some((gap) => gap.element === look.effects.backdrop) ||
        foreign.some((gap) => !gap.pseudo),
    };
  });
}

// Highlights and animations change neither the tree nor the layout, and no selector can see them.
function hold(element, pseudoElement, frames) {
  return act(element, "animate", [frames, frames], { pseudoElement, fill: "both" });
}

/** Takes the ink of these words away, and gives all others theirs back. */
function erase(wanted) {
  const sheets = own(document, "adoptedStyleSheets");
  erasures.forEach((animation) => animation.cancel());
  erasures = [];
  CSS.highlights.delete(ERASED);
  if (sheets.includes(eraser)) sheets.splice(sheets.indexOf(eraser), 1);
  if (!wanted.length) return;
  const spans = [];
  const held = new Set();
  for (const id of wanted.sort((a, b) => a - b)) {
    const word = words[id];
    const painter = painterOf(word, lookOf(word.holder, word.pseudo));
    const key = painter && idOf(painter.element) + (painter.pseudo ?? "");
    if (painter && !held.has(key))
      erasures.push(hold(painter.element, painter.pseudo, painter.frames));
    held.add(key);
    const last = spans.at(-1);
    if (word.node && last?.node === word.node && last.id === id - 1)
      Object.assign(last, { id, end: word.end });
    else if (word.node) spans.push({ ...word, id });
  }
  const highlight = new Highlight();
  for (const { node, start, end } of spans) {
    highlight.add(
      new StaticRange({
        startContainer: node,
        startOffset: start,
        endContainer: node,
        endOffset: end,
      }),
    );
  }
  CSS.highlights.set(ERASED, highlight);
  sheets.push(eraser);
}

/** Paints the missing images in an opaque colour, or stops. Says whether the page let that happen. */
function standIn(on) {
  const backgroundImage = "linear-gradient(rgb(255, 0, 255), rgb(255, 0, 255))";
  const images = on ? missingImages() : [];
  veils.forEach((animation) => animation.cancel());
  const frames = (image) =>
    image.background
      ? { backgroundImage }
      : {
          backgroundImage,
          backgroundSize: "auto",
          backgroundPosition: "0 0",
          backgroundClip: "border-box",
        };
  veils = images.map((image) => hold(image.element, image.pseudo, frames(image)));
  return images.every(
    (image) =>
      !image.element.isConnected ||
      getComputedStyle(image.element, image.pseudo).backgroundImage === backgroundImage,
  );
}
