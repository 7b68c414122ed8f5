package org.tolkmt.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LauncherTest {
  @TempDir static Path directory;
  private static Distribution tolk;

  @BeforeAll
  static void unpack() throws Exception {
    tolk = Distribution.unpackIn(directory);
  }

  /** Returns the JVM's final flags for {@code tolk plugins arguments}. */
  private static String getFlags(String javaOptions, String arguments) throws Exception {
    return tolk.bash(
        directory,
        "TOLK_AOT=off JAVA_OPTS='-XX:+PrintFlagsFinal "
            + javaOptions
            + "' tolk plugins "
            + arguments);
  }

  @ParameterizedTest
  @CsvSource({"1.8.0_402, 8", "17.0.2, 17", "24, 24"})
  void anOlderJavaGivesAOneLineError(String version, int major) throws Exception {
    String script =
        """
        mkdir -p old/bin
        echo 'echo openjdk version \\"%s\\" 2022-01-18 >&2' >old/bin/java
        chmod +x old/bin/java
        ! JAVA_HOME=old tolk --version
        """
            .formatted(version);
    assertThat(tolk.bash(directory, script).lines())
        .containsExactly(
            "tolk: old/bin/java is Java " + major + "; install Java 25 or later, or set JAVA_HOME");
  }

  @Test
  void aFailedTrainingRunLeavesNoCache(@TempDir Path parent) throws Exception {
    String script =
        """
        mkdir -p failing/bin
        printf '%s\\n' '#!/bin/bash' '[[ $* != *AOTCacheOutput* ]] && exec "$REAL_JAVA" "$@"' >failing/bin/java
        chmod +x failing/bin/java
        REAL_JAVA=$JAVA_HOME/bin/java JAVA_HOME=failing tolk --version
        ls "$TOLK_HOME" | grep -c aot- || true
        """;
    assertThat(Distribution.unpackIn(parent).bash(parent, script))
        .contains("could not create the AOT caches")
        .endsWith("\n0\n");
  }

  @Test
  void theMemoryOptionOverridesJavaOpts() throws Exception {
    assertThat(getFlags("-Xmx200m", "--memory 1G")).containsPattern(" MaxHeapSize += 1073741824 ");
    assertThat(getFlags("-Xmx200m", "")).containsPattern(" MaxHeapSize += 209715200 ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"G1", "Parallel", "Z"})
  void theChosenCollectorIsUsed(String collector) throws Exception {
    assertThat(getFlags("-XX:+Use" + collector + "GC", ""))
        .containsPattern(" Use" + collector + "GC += true ");
  }

  @Test
  void theFirstCommandCreatesAnAotCacheThatAJarChangeInvalidates() throws Exception {
    String script =
        """
        load() { JAVA_OPTS=-Xlog:class+load tolk --version | grep ' org.tolkmt.cli.Tolk source'; }
        mkdir "$TOLK_HOME"/aot-{1,1-notes}
        (TOLK_AOT=background tolk --version 3>&1) | cat
        compgen -G "$TOLK_HOME/aot-*.lock"
        timeout 300 bash -c 'while [[ $(ls "$TOLK_HOME") == *.lock* ]]; do sleep 0.2; done'
        TOLK_AOT=background load
        timeout 10 bash -c 'while [[ -e $TOLK_HOME/aot-1 ]]; do sleep 0.1; done'
        [[ -d $TOLK_HOME/aot-1-notes ]]
        JAVA_OPTS=-Xshare:off tolk --version
        source "$TOLK_HOME/bin/aot-cache.sh"
        get_cache() { echo "$TOLK_HOME/$(get_cache_name "$(cd -P "$TOLK_HOME" && pwd)" "$JAVA_HOME/bin/java")"; }
        [[ -f $(get_cache)/translate.aot ]]
        touch "$TOLK_HOME/lib/picocli.jar"
        [[ ! -e $(get_cache) ]]
        """;
    assertThat(tolk.bash(directory, script)).contains("source: shared objects file");
  }
}
