package dev.lazaret.worker.word;

/** The binary properties that we read, with their codes from MS-DOC. "80" marks Word 97's form. */
enum Sprm {
  // These are properties of characters.
  DELETED(0x0800),
  VANISH(0x083c),
  BOLD(0x0835),
  STRIKE(0x0837),
  DOUBLE_STRIKE(0x2a53),
  SCRIPT(0x2a48),

  DATA_OFFSET(0x6a03),
  SYMBOL(0x6a09),
  HIGHLIGHT(0x2a0c),
  RUN_STYLE(0x4a30),
  COLOUR_INDEX(0x2a42),
  COLOUR(0x6870),
  SIZE(0x4a43),
  COMPLEX_SIZE(0x4a61),
  RIGHT_TO_LEFT(0x085a),
  LETTER_SPACING(0x8840),
  RAISED(0x4845),
  LETTER_SCALE(0x4852),
  RUN_SHADING_80(0x4866),
  RUN_SHADING(0xca71),
  FONT(0x4a4f),
  // These are properties of paragraphs.
  IN_TABLE(0x2416),
  ROW_END(0x2417),
  TABLE_DEPTH(0x6649),
  INNER_CELL_END(0x244b),
  INNER_ROW_END(0x244c),
  LIST_LEVEL(0x260a),
  LIST(0x460b),
  OUTLINE_LEVEL(0x2640),
  SHADING_80(0x442d),
  SHADING(0xc64d),
  ALIGN_80(0x2403),
  ALIGN(0x2461),
  LEFT_80(0x840f),
  LEFT(0x845e),
  RIGHT_80(0x840e),
  RIGHT(0x845d),
  FIRST_LINE_80(0x8411),
  FIRST_LINE(0x8460),
  LINE_SPACING(0x6412),
  SPACE_BEFORE(0xa413),
  PAGE_BREAK(0x2407),
  FRAME_X(0x8418),
  FRAME_Y(0x8419),
  FRAME_WIDTH(0x841a),
  FRAME_HEIGHT(0x442b),
  MORE_PROPERTIES(0x6646),
  MORE_TABLE_PROPERTIES(0x646b),
  // These are properties of table rows.
  CELLS(0xd608),
  ROW_HEIGHT(0x9407),
  CELL_SHADING_80(0xd609),
  CELL_SHADING(0xd612),
  CELL_SHADING_2(0xd616),
  CELL_SHADING_3(0xd60c),
  TABLE_SHADING(0xd660),
  TABLE_X(0x940e),
  TABLE_Y(0x940f),
  AUTOFIT(0x3615),
  // These are properties of sections.
  PAGE_WIDTH(0xb01f),
  PAGE_HEIGHT(0xb020),
  LEFT_MARGIN(0xb021),
  RIGHT_MARGIN(0xb022),
  TOP_MARGIN(0x9023),
  BOTTOM_MARGIN(0x9024),
  TITLE_PAGE(0x300a);

  final int code;

  Sprm(int code) {
    this.code = code;
  }
}
