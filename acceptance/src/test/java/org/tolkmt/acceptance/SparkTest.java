package org.tolkmt.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SparkTest {
  private static final String VERSION = System.getProperty("tolk.version");

  @Test
  @Timeout(value = 400, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aSubmittedJobWithAPluginSurvivesAWorkerFailureAndMatchesLocalTraining(
      @TempDir Path directory) throws Exception {
    Distribution tolk = Distribution.unpackIn(directory);
    tolk.install("mt-spark");
    Path plugin =
        Path.of("target/example-checks/example-checks-" + VERSION + ".jar").toAbsolutePath();
    String train =
        "train --src de --tgt en --preset classic --tuner none --smoothing jelinek-mercer --feature jumps";
    tolk.bash(
        directory,
        "export TOLK_AOT=off; tolk data get demo corpus; tolk "
            + train
            + " --plugins '"
            + plugin
            + "' --train corpus/train --model local");

    try (StandaloneCluster cluster = new StandaloneCluster(tolk, directory.resolve("spark"))) {
      List<String> command =
          new ArrayList<>(
              List.of("org.apache.spark.deploy.SparkSubmit", "--master", cluster.start()));
      for (String setting :
          List.of(
              "hadoop.fs.viewfs.mounttable.far.link./data=" + directory.toUri(),
              "tolk.work=viewfs://far/data/work",
              "executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
              "scheduler.minRegisteredResourcesRatio=1",
              "cores.max=2",
              "shuffle.io.maxRetries=0")) {
        command.addAll(List.of("--conf", "spark." + setting));
      }
      command.add(
          Path.of("distribution/spark/target/tolk-spark-" + VERSION + "-submit.jar")
              .toAbsolutePath()
              .toString());
      command.addAll(List.of(train.split(" ")));
      command.addAll(
          List.of(
              "--plugins",
              plugin.toString(),
              "--train",
              "viewfs://far/data/corpus/train",
              "--model",
              "viewfs://far/data/remote"));
      Process submit = cluster.startJava(command.toArray(String[]::new));
      StringBuilder log = new StringBuilder();
      submit
          .inputReader(UTF_8)
          .lines()
          .forEach(line -> {
            log.append(line).append('\n');
            // At this point the worker holds shuffle output that the next two passes need.
            if (line.startsWith("Extracting phrases: ") && line.endsWith(" s")) {
              cluster.killWorker();
            }
          });
      assertThat(submit.waitFor()).as("%s", log).isZero();
      assertThat(log)
          .containsSubsequence(
              "will train on this machine: jumps.",
              "Tokenising",
              "Lost executor",
              "The model is in viewfs://far/data/remote");
    }
    tolk.bash(directory, "diff -r -x '.*' local remote; [[ -z $(ls work) ]]");
  }
}
