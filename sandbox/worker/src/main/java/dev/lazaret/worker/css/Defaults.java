package dev.lazaret.worker.css;

/** What a browser does with HTML before any author speaks. */
final class Defaults {
  static final String SHEET =
      """
      html, body, address, article, aside, blockquote, center, dd, details, dialog, dir, div, dl,
      dt, fieldset, figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hgroup, hr,
      legend, listing, main, marquee, menu, nav, ol, p, plaintext, pre, search, section, summary,
      ul, xmp, optgroup, option, frameset { display: block }
      :host { display: block }
      li { display: list-item }
      table { display: table; gap: 2px; box-sizing: border-box; text-indent: 0 }
      caption { display: table-caption }
      colgroup { display: table-column-group }
      col { display: table-column }
      thead, tbody, tfoot { display: table-row-group }
      tr { display: table-row }
      td, th { display: table-cell; padding: 1px }
      thead, tbody, tfoot { vertical-align: middle }
      tr, td, th { vertical-align: inherit }
      slot { display: contents }
      area, base, basefont, datalist, head, link, meta, noembed, noframes, param, rp, script,
      style, template, title, [hidden], dialog:not([open]), [popover]:not(dialog[open]),
      annotation, annotation-xml, semantics > :not(:first-child), maction > :not(:first-child) {
        display: none
      }
      input[type=hidden], audio:not([controls]) { display: none !important }
      mphantom { visibility: hidden }
      dialog {
        position: absolute; left: 0; right: 0; width: fit-content; margin: auto; padding: 1em;
        background-color: canvas; color: canvastext
      }
      body { margin: 8px }
      p, dl, ul, ol, menu, dir, pre, blockquote, figure { margin-top: 1em; margin-bottom: 1em }
      li ul, li ol { margin-top: 0; margin-bottom: 0 }
      ul, ol, menu, dir { padding-left: 40px }
      dd { margin-left: 40px }
      blockquote, figure { margin-left: 40px; margin-right: 40px }
      h1 { font-size: 2em; margin: .67em 0 }
      h2 { font-size: 1.5em; margin: .83em 0 }
      h3 { font-size: 1.17em; margin: 1em 0 }
      h4 { margin: 1.33em 0 }
      h5 { font-size: .83em; margin: 1.67em 0 }
      h6 { font-size: .67em; margin: 2.33em 0 }
      option { white-space: nowrap }
      hr { margin: .5em 0; height: 2px }
      small, sub, sup { font-size: smaller }
      big { font-size: larger }
      rt { font-size: 50% }
      pre, xmp, listing, plaintext { white-space: pre }
      pre, xmp, listing, plaintext, code, kbd, samp, tt { font-family: monospace }
      s, strike, del { text-decoration-line: line-through }
      nobr { white-space: nowrap }
      center, th, caption { text-align: center }
      a[href] { color: linktext }
      mark { background-color: mark; color: marktext }
      bdo { unicode-bidi: bidi-override }
      [dir=rtl] { direction: rtl }
      [dir=ltr] { direction: ltr }
      q::before { content: "\\201c" }
      q::after { content: "\\201d" }
      input, textarea, select, button {
        display: inline-block; font-size: 13.333px; color: fieldtext; background-color: field;
        padding: 2px; text-indent: 0; line-height: normal; letter-spacing: normal
      }
      button, input[type=submit], input[type=button], input[type=reset] {
        color: buttontext; background-color: buttonface; padding: 3px 8px; box-sizing: border-box
      }
      input { overflow: auto; white-space: pre }
      textarea { overflow: auto; white-space: pre-wrap }
      marquee { overflow: auto; white-space: nowrap }
      svg, symbol, foreignObject { overflow: hidden }
      """;

  /** Without a modern doctype, tables start afresh instead of inheriting. */
  static final String QUIRKS =
      "table { font-size: medium; line-height: normal; white-space: normal; text-align: start }";

  private Defaults() {}
}
