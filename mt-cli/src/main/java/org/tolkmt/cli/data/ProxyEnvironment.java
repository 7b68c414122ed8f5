package org.tolkmt.cli.data;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.tolkmt.api.UsageException;

/**
 * Selects a proxy from the environment variables {@code https_proxy}, {@code http_proxy} and {@code
 * no_proxy}. Each may also be in upper case; the lower-case variable has precedence.
 */
public record ProxyEnvironment(Map<String, String> variables) {
  /** The URL of the proxy for a request to {@code url}, with any credentials. */
  Optional<URI> findProxy(URI url) {
    return isExcluded(url) ? Optional.empty() : findName(url.getScheme()).map(this::parseProxy);
  }

  private Optional<String> findName(String prefix) {
    String name = prefix + "_proxy";
    return Stream.of(name.toLowerCase(Locale.ROOT), name.toUpperCase(Locale.ROOT))
        .filter(candidate -> !getValue(candidate).isEmpty())
        .findFirst();
  }

  private String getValue(String name) {
    return variables.getOrDefault(name, "").strip();
  }

  /** The error omits the value, which may contain a password. */
  private URI parseProxy(String name) {
    String value = getValue(name);
    String message = name + " must have the form http://[USER:PASSWORD@]HOST[:PORT]";
    try {
      URI proxy = new URI(value.contains("://") ? value : "http://" + value);
      if (!"http".equalsIgnoreCase(proxy.getScheme()) || proxy.getHost() == null) {
        throw new UsageException(message);
      }
      return proxy;
    } catch (URISyntaxException e) {
      throw new UsageException(message + ": " + e.getReason());
    }
  }

  private boolean isExcluded(URI url) {
    String entries = findName("no").map(this::getValue).orElse("");
    return Arrays.stream(entries.toLowerCase(Locale.ROOT).split("[,\\s]+", -1))
        .anyMatch(entry -> matchesEntry(url, entry));
  }

  /** An entry is {@code *}, a CIDR block, or a host or parent domain with an optional port. */
  private static boolean matchesEntry(URI url, String entry) {
    String host = url.getHost().toLowerCase(Locale.ROOT);
    if (entry.contains("/")) {
      return isInCidrBlock(host, entry);
    }
    int defaultPort = "https".equalsIgnoreCase(url.getScheme()) ? 443 : 80;
    String domain = entry.replaceFirst("^\\*?\\.", "");
    return entry.equals("*")
        || host.equals("[" + entry + "]")
        || Stream.of(host, host + ":" + (url.getPort() < 0 ? defaultPort : url.getPort()))
            .anyMatch(name -> name.equals(domain) || name.endsWith("." + domain));
  }

  private static boolean isInCidrBlock(String host, String block) {
    int slash = block.indexOf('/');
    try {
      byte[] address = InetAddress.ofLiteral(host).getAddress();
      byte[] network = InetAddress.ofLiteral(block.substring(0, slash)).getAddress();
      int hostBits = Byte.SIZE * address.length - Integer.parseInt(block.substring(slash + 1));
      return address.length == network.length
          && new BigInteger(1, address).xor(new BigInteger(1, network)).bitLength() <= hostBits;
    } catch (IllegalArgumentException e) {
      // A host name is never resolved, so it is in no block.
      return false;
    }
  }
}
