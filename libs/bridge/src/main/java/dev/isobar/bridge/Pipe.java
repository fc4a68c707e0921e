package dev.isobar.bridge;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Frames over two streams: the body's length and a code, as little-endian ints, then the body. */
final class Pipe {
  record Frame(int code, ByteBuffer body) {}

  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  private final InputStream in;
  private final OutputStream out;
  private final BriefPoll poll;
  private byte[] outgoing = new byte[0];

  Pipe(InputStream in, OutputStream out) {
    this.in = new BufferedInputStream(in);
    this.out = out;
    this.poll = new BriefPoll(this.in, System::nanoTime);
  }

  /** Null once the other end has closed. */
  @Nullable Frame read() throws IOException {
    poll.awaitInput();
    ByteBuffer header = read(HEADER_BYTES);
    ByteBuffer body = header == null ? null : read(header.getInt());
    return header == null || body == null ? null : new Frame(header.getInt(), body);
  }

  /** In one write, so that the reader wakes once. */
  void write(Frame frame) throws IOException {
    int length = frame.body().remaining();
    if (outgoing.length < HEADER_BYTES + length) {
      outgoing = new byte[HEADER_BYTES + length];
    }
    wrap(outgoing).putInt(length).putInt(frame.code()).put(frame.body());
    out.write(outgoing, 0, HEADER_BYTES + length);
  }

  private @Nullable ByteBuffer read(int length) throws IOException {
    byte[] bytes = new byte[length];
    return in.readNBytes(bytes, 0, length) == length ? wrap(bytes) : null;
  }

  private static ByteBuffer wrap(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
