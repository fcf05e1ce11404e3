// What computed styles say about a word. They can rule a word out or name a cause; only pixels can
// show that it is seen.

const FLAT = { opacity: 1, matrix: new DOMMatrix(), upright: true };
const colours = new Map();
let effectsCache = new Map();
let looksCache = new Map();

function forgetStyles() {
  effectsCache = new Map();
  looksCache = new Map();
}

/** Any CSS colour as red, green, blue and alpha from 0 to 255. */
function rgba(colour) {
  if (!colours.has(colour)) {
    pen.clearRect(0, 0, 1, 1);
    pen.fillStyle = "transparent";
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    colours.set(colour, [...pen.getImageData(0, 0, 1, 1).data]);
  }
  return colours.get(colour);
}

/** A declaration with the element that it holds for, for the reviewer. */
function cause(element, style, property) {
  const id = act(element, "getAttribute", "id");
  const names = [...own(element, "classList")].map((name) => "." + name).join("");
  const value = style.getPropertyValue(property);
  return `${own(element, "localName")}${id ? "#" + id : ""}${names} { ${property}: ${value} }`;
}

/** The element whose overflow is that of the window. */
function windowElement() {
  const root = own(document, "documentElement");
  const body = own(document, "body");
  return body && getComputedStyle(root).overflow === "visible" ? body : root;
}

function intersection(a, b) {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.right, b.right), Math.min(a.bottom, b.bottom)];
  return new DOMRect(x, y, Math.max(0, right - x), Math.max(0, bottom - y));
}

function shareWithin(box, frame) {
  const common = intersection(box, frame);
  return (common.width * common.height) / (box.width * box.height || 1);
}

/** The axes along which a person can scroll an element. */
function scrollAxes(element, style) {
  if (
    element instanceof HTMLInputElement ||
    act(element, "getRootNode").host instanceof HTMLInputElement
  )
    return null;
  const [width, height] = [own(element, "clientWidth"), own(element, "clientHeight")];
  const free = (overflow) => /auto|scroll/.test(overflow) && width >= 10 && height >= 10;
  const x = free(style.overflowX) && own(element, "scrollWidth") > width;
  const y = free(style.overflowY) && own(element, "scrollHeight") > height;
  return x || y ? { x, y } : null;
}

function addTransform(effects, element, style) {
  if (element instanceof SVGGraphicsElement) {
    const { a, b, c, d } = element.getScreenCTM() ?? effects.matrix;
    effects.matrix = new DOMMatrix([a, b, c, d, 0, 0]);
  } else if (style.display !== "inline") {
    const { scale, transform, rotate } = style;
    const [x, y = x] = scale === "none" ? [1] : scale.split(" ").map(Number);
    if (scale !== "none") effects.matrix = effects.matrix.scale(x, y);
    if (transform !== "none") effects.matrix = effects.matrix.multiply(new DOMMatrix(transform));
    if (scale !== "none") effects.shrunk = cause(element, style, "scale");
    if (transform !== "none") effects.shrunk = cause(element, style, "transform");
    if (rotate !== "none" && !/[xy]/.test(rotate)) effects.upright = false;
    if (style.backfaceVisibility === "hidden") {
      effects.turned = cause(element, style, "backface-visibility");
    }
  }
}

function addClip(effects, element, style, pseudo) {
  for (const property of ["clip-path", "mask-image", "clip"]) {
    if (!/^(none|auto)$/.test(style.getPropertyValue(property))) {
      effects.masked = cause(element, style, property);
    }
  }
  const contains = /paint|strict|content/.test(style.contain);
  if (style.overflow === "visible" && !contains) return;
  const boxless = style.display === "inline" && !(element instanceof SVGElement);
  if (pseudo || boxless || element === windowElement()) return;
  const box = boxOf(element);
  const axes = scrollAxes(element, style);
  effects.clip = effects.clip ? intersection(effects.clip, box) : box;
  effects.clipped = cause(element, style, contains ? "contain" : "overflow");
  if (axes) effects.scrollers = [{ element, axes, box }, ...(effects.scrollers ?? [])];
  if (style.borderRadius !== "0px") effects.rounded = effects.clipped;
}

/** What an element and those around it do to the text inside. */
function effectsOf(element, pseudo) {
  if (!element) return FLAT;
  if (!pseudo && effectsCache.has(element)) return effectsCache.get(element);
  const style = getComputedStyle(element, pseudo);
  const effects = { ...effectsOf(pseudo ? element : parents.get(element)) };
  if (style.display !== "contents") {
    const { opacity, filter } = style;
    effects.opacity *= opacity;
    if (opacity < 1) effects.faded = cause(element, style, "opacity");
    if (/opacity\(|url\(/.test(filter)) effects.filteredOut = cause(element, style, "filter");
    // A filter can redraw letters, and these marks vanish with the ink and could pass for it.
    const mixed = style.backgroundClip.includes("text") && style.backgroundClip.includes("box");
    const marks = [
      style.backgroundImage,
      style.borderImageSource,
      style.boxShadow,
      style.maskImage,
    ];
    const marked =
      pseudo &&
      (marks.some((mark) => /rgb|gradient/.test(mark)) ||
        /dotted|dashed/.test(style.borderStyle + style.outlineStyle));
    if (filter.includes("url(") || mixed || marked) effects.needsOcr = true;
    if (filter.includes("blur(")) effects.blurred = cause(element, style, "filter");
    if (filter !== "none") effects.recoloured = cause(element, style, "filter");
    if (style.mixBlendMode !== "normal")
      effects.recoloured = cause(element, style, "mix-blend-mode");
    if (/drop-shadow|url\(/.test(filter) || style.webkitBoxReflect !== "none")
      effects.echoes = true;
    if (style.backgroundClip.includes("text")) effects.painter = { element, pseudo };
    if (style.backgroundImage !== "none" || rgba(style.backgroundColor)[3] === 255)
      effects.backdrop = element;
    if (own(document, "fonts").size && !pseudo) {
      const { fontFamily } = getComputedStyle(element, "::first-line");
      if (fontFamily !== style.fontFamily) effects.firstLineFonts = fontFamily;
    }
    if (style.contentVisibility === "hidden" && style.display !== "inline") {
      effects.skipped = cause(element, style, "content-visibility");
    }
    const collapsed =
      style.display === "table-cell"
        ? !pseudo && boxOf(element).width === 0
        : style.display.startsWith("table-row") && style.visibility === "collapse";
    if (collapsed) effects.skipped = "a collapsed row or column";
    if (element instanceof SVGElement && element.hasAttribute("textLength"))
      effects.turned = "textLength";
    addTransform(effects, element, style);
    addClip(effects, element, style, pseudo);
  }
  if (!pseudo) effectsCache.set(element, effects);
  return effects;
}

/** How much a matrix shrinks things in the direction in which it shrinks them most. */
function leastScale({ a, b, c, d }) {
  return Math.abs(Math.hypot(a + d, b - c) - Math.hypot(a - d, b + c)) / 2;
}

/** Whether a list of families names a font of the page's own, and whether that has loaded. */
function ownFont(list) {
  // The list is quoted and escaped, and a face's name may not be.
  const plain = (name) => name.toLowerCase().replace(/\\[\da-f]+ |[^a-z\d]/g, "");
  const families = list.match(/\s*"(?:[^"\\]|\\.)*"|[^,]+/g).map(plain);
  const faces = [...own(document, "fonts")].filter((face) => families.includes(plain(face.family)));
  if (faces.some((face) => face.status === "loaded")) return "OWN";
  return faces.some((face) => face.status === "error") ? "MISSING" : "SYSTEM";
}

function lookOf(holder, pseudo) {
  if (!pseudo && looksCache.has(holder)) return looksCache.get(holder);
  const style = getComputedStyle(holder, pseudo);
  const effects = effectsOf(holder, pseudo);
  const drawn = holder instanceof SVGElement && !(holder instanceof SVGForeignObjectElement);
  const paint = drawn ? "fill" : "-webkit-text-fill-color";
  const value = style.getPropertyValue(paint);
  const [red, green, blue, alpha] = rgba(value.startsWith("url") ? "white" : value);
  const { a, b, c, d } = effects.matrix;
  const by = (property) => cause(holder, style, property);
  const size = parseFloat(style.fontSize) * (drawn ? 1 : own(holder, "currentCSSZoom"));
  const look = {
    effects,
    drawn,
    onPath: holder instanceof SVGTextPathElement,
    em: size * leastScale({ a, b, c, d }),
    upright: effects.upright && Math.abs(b) + Math.abs(c) < 0.05 && style.writingMode[0] === "h",
    rgb: (red << 16) | (green << 8) | blue,
    strength: (effects.opacity * (drawn ? style.fillOpacity : 1) * alpha) / 255,
    shadow: style.textShadow !== "none",
    font: effects.needsOcr ? "OWN" : ownFont(`${style.fontFamily},${effects.firstLineFonts}`),
    family: `${style.fontStyle} ${style.fontWeight} ${style.fontFamily} ${style.fontFeatureSettings}`,
    colour: by(drawn ? "fill" : "color"),
    size: (size >= 5 && effects.shrunk) || by("font-size"),
  };
  if (style.visibility !== "visible") look.veto = ["not-displayed", by("visibility")];
  else if (effects.skipped) look.veto = ["not-displayed", effects.skipped];
  else if (style.webkitTextSecurity !== "none")
    look.veto = ["not-painted", by("-webkit-text-security")];
  else if (effects.opacity < 0.02) look.veto = ["transparent", effects.faded];
  // An image that was not loaded takes the size of its description, whatever size it states.
  const speck = (side) =>
    holder instanceof HTMLImageElement && parseFloat(holder.getAttribute(side)) < 5;
  if (speck("width") || speck("height")) look.veto ??= ["tiny", "the image's stated size"];
  if (!pseudo) looksCache.set(holder, look);
  return look;
}

/** The likely cause, should the word at this box turn out to leave no legible ink. */
function suspect({ effects, strength, colour, onPath }, box) {
  if (onPath) return ["not-painted", "past the end of its path"];
  if (effects.clip && shareWithin(box, effects.clip) < 0.75) return ["clipped", effects.clipped];
  if (strength < 0.25) return ["transparent", effects.opacity < 0.25 ? effects.faded : colour];
  if (effects.masked) return ["clipped", effects.masked];
  if (effects.filteredOut) return ["transparent", effects.filteredOut];
  if (effects.blurred) return ["blurred", effects.blurred];
  if (effects.recoloured) return ["low-contrast", effects.recoloured];
  if (effects.turned) return ["tiny", effects.turned];
  return undefined;
}
