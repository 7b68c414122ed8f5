package org.tolkmt.core.io;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/// SHA-256, for content addressing and integrity checks.
public final class Sha256 {
  private Sha256() {}

  public static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }
}
