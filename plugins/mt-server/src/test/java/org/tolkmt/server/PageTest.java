package org.tolkmt.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.logging.Level;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.tolkmt.testkit.Chromium;

class PageTest {
  private static TestServer testServer;
  private static ChromeDriver browser;

  @BeforeAll
  static void start() {
    browser = Chromium.start();
    browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
    testServer = new TestServer("", TestServer.LIMITS, true);
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.quit();
      testServer.close();
    }
  }

  @BeforeEach
  void open() {
    emulateDevice(1200, "light");
    browser.get(testServer.server.getUri().toString());
    findElement("#next button");
  }

  @AfterEach
  void assertNoConsoleWarningsOrExternalResources() {
    assertThat(browser.manage().logs().get("browser").getAll())
        .noneMatch(entry -> entry.getLevel().intValue() >= Level.WARNING.intValue());
    assertThat(
            browser.executeScript(
                "return performance.getEntriesByType('resource').every(r => r.name.startsWith(location.origin))"))
        .isEqualTo(true);
  }

  private static void emulateDevice(int width, String scheme) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    browser.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
  }

  private static WebElement findElement(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private static void waitForText(String selector, Predicate<String> test)
      throws InterruptedException {
    Supplier<String> text =
        () ->
            (String)
                browser.executeScript(
                    "return document.querySelector(arguments[0])?.textContent ?? ''", selector);
    for (int attempt = 0; attempt < 600 && !test.test(text.get()); attempt++) {
      Thread.sleep(50);
    }
    assertThat(text.get()).matches(test);
  }

  private static void translate(String text, String expected) throws InterruptedException {
    findElement("#source").sendKeys(text);
    waitForText("#translation", expected::equals);
  }

  private static void pressKeys(CharSequence... keys) {
    new Actions(browser).sendKeys(keys).perform();
  }

  @Test
  void hoveringShowsTheSourceAndAPickChangesTheTranslation() throws InterruptedException {
    translate("sac", "bag");
    new Actions(browser).moveToElement(findElement(".phrase")).perform();
    assertThat(findElement("#choices strong").getText()).isEqualTo("sac");
    findElement("#choices button").click();
    waitForText(".phrase.picked", "sack"::equals);
    findElement("#undo").click();
    waitForText("#translation", "bag"::equals);
  }

  @Test
  void supportsKeyboardOnlyUse() throws InterruptedException {
    new Actions(browser).moveToLocation(0, 0).perform();
    pressKeys("sac");
    waitForText("#translation", "bag"::equals);
    pressKeys(Keys.TAB, Keys.ENTER, Keys.ESCAPE);
    assertThat(browser.switchTo().activeElement().getDomAttribute("aria-expanded"))
        .isEqualTo("false");
    pressKeys(Keys.SPACE, Keys.ENTER);
    waitForText(".phrase.picked", "sack"::equals);
    assertThat(browser.switchTo().activeElement().getText()).isEqualTo("sack");
  }

  @Test
  void showsAlignmentAndNBestListAndSlidersRerank() throws InterruptedException {
    String best = "The red cat sees the bag.";
    translate("Le chat rouge voit le sac.", best);
    assertThat(findElement("#grid tbody tr:nth-child(2)").getText()).startsWith("red");
    assertThat(findElement("#grid tbody tr:nth-child(2) td:nth-of-type(3)").getText())
        .isEqualTo("●");
    double score =
        testServer
            .post("/api/n-best", "{'q':'Le chat rouge voit le sac.','source':'fr','target':'en'}")
            .json()
            .at("/n_best/0/score")
            .asDouble();
    assertThat(Double.parseDouble(findElement("#ranking tbody td:nth-child(2)").getText()))
        .isCloseTo(score, within(0.006));

    for (String feature : List.of("lm", "similar-lm", "class-lm", "osm")) {
      browser.findElement(By.xpath("//label[text()='" + feature + "']/input")).sendKeys(Keys.HOME);
    }
    assertThat(findElement("#translation").getText())
        .isNotEqualTo(best)
        .isEqualTo(findElement("#ranking tbody button").getText());
    findElement("#reset").click();
    assertThat(findElement("#translation").getText()).isEqualTo(best);
    findElement("#ranking tbody tr:nth-child(2) button").click();
    assertThat(findElement("#translation").getText()).isEqualTo("The red cat sees the sack.");
  }

  @Test
  void searchesTheTableAndFollowsTheLanguageModel() throws InterruptedException {
    findElement("#phrase").sendKeys("chat rouge");
    waitForText("#entries td", "red cat"::equals);
    findElement("#prefix").sendKeys("The cat");
    waitForText("#next bdi", List.of("sees", "hides")::contains);
    findElement("#next button").click();
    assertThat(findElement("#prefix").getDomProperty("value"))
        .isIn("The cat sees", "The cat hides");
  }

  @Test
  void aCorrectionIsLearned() throws InterruptedException {
    translate("Le pain vert", "The green bread");
    findElement("#correction").sendKeys(Keys.chord(Keys.CONTROL, "a"), "Mouldy bread", Keys.ENTER);
    waitForText("#translation", "Mouldy bread"::equals);
    testServer.post("/api/forget", "{'q':'Le pain vert','source':'fr','target':'en'}").json();
  }

  @Test
  void markupStaysText() throws InterruptedException {
    String markup = "<img src=x onerror=alert(1)><script>alert(1)</script>";
    findElement("#phrase").sendKeys(markup);
    findElement("#source").sendKeys(markup);
    waitForText(
        "#translation",
        text -> text.contains("<img src=x onerror=alert(1)>") && text.contains("</script>"));
    findElement(".phrase").click();
    assertThat(
            browser.executeScript(
                "return document.querySelectorAll('body img, body script').length"))
        .isEqualTo(0L);
  }

  @Test
  void rightToLeftTextFitsADarkPhone() throws InterruptedException {
    String light = findElement("body").getCssValue("background-color");
    emulateDevice(360, "dark");
    assertThat(findElement("body").getCssValue("background-color")).isNotEqualTo(light);
    findElement("option[value='en he']").click();
    translate("The black dog sees the green wall.", "כלב שחור רואה קיר ירוק.");
    assertThat(findElement("#translation").getCssValue("direction")).isEqualTo("rtl");
    findElement(".phrase").click();
    assertThat(findElement("#choices").isDisplayed()).isTrue();
    assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
  }
}
