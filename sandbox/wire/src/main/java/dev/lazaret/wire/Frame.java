package dev.lazaret.wire;

/** The kinds of frame. On the wire each is its letter, a 32-bit length and that many bytes. */
public enum Frame {
  /** Host: the wire's version. The worker answers {@link #READY}. */
  HELLO('H'),
  /** Host: read your own samples, so many times over. The worker answers {@link #READY}. */
  REHEARSE('W'),
  /** Host: a {@link Probe}. Worker: its findings. */
  PROBE('D'),
  /** Worker: the wire's version. */
  READY('R'),
  /** Host: a {@link Job}, and then the document as {@link #BYTES}. */
  JOB('J'),
  /** Either side: the raw bytes that the frame before it announced. */
  BYTES('B'),
  /** Worker: a {@link PageResources.Request}. */
  RESOURCE_REQUEST('Q'),
  /** Host: a {@link ResourceHead}, and then the resource as {@link #BYTES}. */
  RESOURCE('S'),
  /** Host: that resource is not to be had. */
  NO_RESOURCE('N'),
  /** Worker: nothing. Host: the milliseconds of processor time that the document has had. */
  TIME('T'),
  /** Worker: nothing. OCR has read a page, and the host takes time off its count for that. */
  PAGE_RECOGNISED('O'),
  /** Worker: a {@link Part} of the reply. */
  PART('P');

  /** Changes whenever either side would misread the other's frames. */
  public static final int VERSION = 4;

  private final char letter;

  Frame(char letter) {
    this.letter = letter;
  }

  public char letter() {
    return letter;
  }
}
