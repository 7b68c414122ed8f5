package org.tolkmt.testkit;

import java.io.File;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Assumptions;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/// Starts a headless browser. A module that uses it needs `selenium-chrome-driver` in test scope.
public final class Chromium {
  private Chromium() {}

  /// Starts Chromium with its console log enabled. Skips the calling test unless `chromium` and
  /// `chromedriver` are on the `PATH`.
  public static ChromeDriver start() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(findExecutable("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", Level.ALL.getName()));
    return new ChromeDriver(
        new ChromeDriverService.Builder()
            .usingDriverExecutable(findExecutable("chromedriver"))
            .build(),
        options);
  }

  private static File findExecutable(String name) {
    Optional<File> executable =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getenv().getOrDefault("PATH", ""))
            .map(entry -> new File(entry, name))
            .filter(File::canExecute)
            .findFirst();
    Assumptions.assumeTrue(executable.isPresent(), name + " is not installed");
    return executable.orElseThrow();
  }
}
