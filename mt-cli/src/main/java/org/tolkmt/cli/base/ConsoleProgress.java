package org.tolkmt.cli.base;

import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.tolkmt.api.Progress;

/// Shows a progress bar on a terminal, and periodic log lines otherwise.
public final class ConsoleProgress implements Progress {
  private static final int WIDTH = 79;
  private static final int BAR_MILLIS = 200;
  private static final int LOG_MILLIS = 30_000;

  private final Console console;

  public ConsoleProgress(Console console) {
    this.console = console;
  }

  @Override
  public Task start(String name, long steps) {
    return console.terminal() ? new Bar(name, steps) : new Log(name, steps);
  }

  /// Logs the progress every `LOG_MILLIS`, and the elapsed time on close.
  private class Log implements Task {
    private final String name;
    private final long steps;
    private final long startMillis = System.currentTimeMillis();
    private final LongAdder completedSteps = new LongAdder();
    private final AtomicLong nextLogMillis = new AtomicLong(startMillis + LOG_MILLIS);

    Log(String name, long steps) {
      this.name = name;
      this.steps = steps;
    }

    @Override
    public void advance(long stepCount) {
      completedSteps.add(stepCount);
      long dueMillis = nextLogMillis.get();
      long now = System.currentTimeMillis();
      if (now >= dueMillis && nextLogMillis.compareAndSet(dueMillis, now + LOG_MILLIS)) {
        console
            .err()
            .println(
                name
                    + ": "
                    + (steps > 0
                        ? 100 * completedSteps.sum() / steps + "%"
                        : completedSteps.sum() + " done"));
      }
    }

    @Override
    public void close() {
      console
          .err()
          .printf(
              Locale.ROOT,
              "%s: %.1f s%n",
              name,
              (System.currentTimeMillis() - startMillis) / 1000.0);
    }
  }

  /// Redraws one terminal line, which the elapsed time replaces on close.
  private final class Bar extends Log {
    private final ProgressBar bar;
    private boolean closed;

    Bar(String name, long steps) {
      super(name, steps);
      bar =
          new ProgressBarBuilder()
              .setTaskName(name)
              .setInitialMax(steps)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(BAR_MILLIS)
              .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
              .build();
    }

    private synchronized void draw(String line) {
      if (!closed) {
        console.err().append(line).append('\r').flush();
      }
    }

    @Override
    public void advance(long stepCount) {
      bar.stepBy(stepCount);
    }

    @Override
    public void close() {
      synchronized (this) {
        draw(" ".repeat(WIDTH));
        closed = true;
      }
      bar.close();
      super.close();
    }
  }
}
