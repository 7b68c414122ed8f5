package org.tolkmt.cli.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Selection only compares strings: nothing here resolves a name or opens a connection. */
class ProxyEnvironmentTest {
  private static final URI URL = URI.create("https://data.example/file");

  @Test
  void theSchemeSelectsTheVariableAndLowerCaseHasPrecedence() {
    ProxyEnvironment environment =
        new ProxyEnvironment(
            Map.of(
                "https_proxy", "a:1", "HTTPS_PROXY", "b:2", "http_proxy", "", "HTTP_PROXY", "c"));
    assertThat(environment.findProxy(URL)).contains(URI.create("http://a:1"));
    assertThat(environment.findProxy(URI.create("http://data.example")))
        .contains(URI.create("http://c"));
    assertThat(new ProxyEnvironment(Map.of("http_proxy", "c")).findProxy(URL)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          data.example; *; true
          data.example; other, DATA.example; true
          a.data.example; .data.example; true
          a.data.example; data.example:443; true
          data.example:8443; data.example:443; false
          metadata.example; data.example,; false
          127.1.2.3; 127.0.0.0/8; true
          127.1.2.3; 127.0.0.0/16; false
          data.example; 127.0.0.0/8; false
          [::1]; ::1; true
          """)
  void noProxyExcludesHosts(String host, String entries, boolean excluded) {
    ProxyEnvironment environment =
        new ProxyEnvironment(Map.of("HTTPS_PROXY", "proxy:1", "NO_PROXY", entries));
    assertThat(environment.findProxy(URI.create("https://" + host)).isEmpty()).isEqualTo(excluded);
  }

  @ParameterizedTest
  @CsvSource({"socks5://user:secret@proxy:1", "http://user:secret @proxy"})
  void anInvalidProxyIsNamedWithoutItsPassword(String value) {
    assertThatThrownBy(() -> new ProxyEnvironment(Map.of("HTTPS_PROXY", value)).findProxy(URL))
        .hasMessageContaining("HTTPS_PROXY must have the form")
        .hasMessageNotContaining("secret");
  }
}
