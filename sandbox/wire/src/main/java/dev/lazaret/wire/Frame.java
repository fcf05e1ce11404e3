package dev.lazaret.wire;

/** The kinds of frame. On the wire each is its letter, a 32-bit length and that many bytes. */
public enum Frame {
  /** The host sends the wire's version, and the worker answers {@link #READY}. */
  HELLO('H'),
  /** The host asks the worker to read its samples this many times. It answers {@link #READY}. */
  REHEARSE('W'),
  /** The host sends a {@link Probe}, and the worker answers with its findings. */
  PROBE('D'),
  /** The worker sends the wire's version. */
  READY('R'),
  /** The host sends a {@link Job}, and then the document as {@link #BYTES}. */
  JOB('J'),
  /** Either side sends the raw bytes that the previous frame announced. */
  BYTES('B'),
  /** The worker asks for one of a page's resources with a {@link PageResources.Request}. */
  RESOURCE_REQUEST('Q'),
  /** The host sends a {@link ResourceHead}, and then the resource as {@link #BYTES}. */
  RESOURCE('S'),
  /** The host refused the resource, or could not fetch it. */
  NO_RESOURCE('N'),
  /** The worker sends this empty, and the host answers with the processor time used, in ms. */
  TIME('T'),
  /** The worker says that it has read a page of pixels, so that the host allows it more time. */
  PAGE_RECOGNISED('O'),
  /** The worker sends a {@link Part} of the reply. */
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
