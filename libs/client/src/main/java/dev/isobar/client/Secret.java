package dev.isobar.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;

/** A token or a password. It does not print. */
public final class Secret {
  private static final int GENERATED_BYTES = 32;

  private final String value;

  public Secret(String value) {
    this.value = value;
  }

  public static Secret generate() {
    byte[] bytes = new byte[GENERATED_BYTES];
    new SecureRandom().nextBytes(bytes);
    return new Secret(HexFormat.of().formatHex(bytes));
  }

  public String reveal() {
    return value;
  }

  /** Takes a time that says nothing about the secret. */
  public boolean matches(String offered) {
    return MessageDigest.isEqual(offered.getBytes(UTF_8), value.getBytes(UTF_8));
  }

  @Override
  public String toString() {
    return "(secret)";
  }
}
