package org.tolkmt.core.io;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.tolkmt.zstd.Zstd;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/// A compression format, selected by file extension.
public enum Compression {
  GZIP(".gz"),
  BZIP2(".bz2"),
  XZ(".xz"),
  ZSTD(".zst"),
  NONE("");

  private static final int BUFFER_BYTES = 1 << 16;

  private final String suffix;

  Compression(String suffix) {
    this.suffix = suffix;
  }

  public static Compression of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return Arrays.stream(values())
        .filter(kind -> name.endsWith(kind.suffix))
        .findFirst()
        .orElseThrow();
  }

  public String getSuffix() {
    return suffix;
  }

  InputStream decompress(InputStream in) throws IOException {
    return switch (this) {
      case GZIP -> new GZIPInputStream(in, BUFFER_BYTES);
      case BZIP2 -> new BZip2CompressorInputStream(new BufferedInputStream(in, BUFFER_BYTES), true);
      case XZ -> new XZInputStream(new BufferedInputStream(in, BUFFER_BYTES));
      case ZSTD -> Zstd.decompress(in);
      case NONE -> in;
    };
  }

  OutputStream compress(OutputStream out) throws IOException {
    return switch (this) {
      case GZIP -> new GzipCompressorOutputStream(out, createGzipParameters());
      case BZIP2 -> new BZip2CompressorOutputStream(new BufferedOutputStream(out, BUFFER_BYTES));
      case XZ -> new XZOutputStream(out, new LZMA2Options());
      case ZSTD -> Zstd.compress(out);
      case NONE -> out;
    };
  }

  /// Uses the fastest level: the default level takes longer than building the phrase table itself.
  private static GzipParameters createGzipParameters() {
    GzipParameters parameters = new GzipParameters();
    parameters.setCompressionLevel(Deflater.BEST_SPEED);
    parameters.setBufferSize(BUFFER_BYTES);
    return parameters;
  }
}
