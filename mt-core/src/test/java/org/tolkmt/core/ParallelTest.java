package org.tolkmt.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.tolkmt.api.TolkException;

@Timeout(60)
class ParallelTest {
  @Test
  void streamKeepsOrderAndReadsOnlyAWindowAhead() {
    List<Integer> out = new ArrayList<>();
    AtomicInteger read = new AtomicInteger();
    Iterator<Integer> input = Stream.generate(read::getAndIncrement).limit(2000).iterator();
    Parallel.stream(
        4,
        2,
        input,
        i -> {
          LockSupport.parkNanos(i % 100 == 0 ? 2_000_000 : 0);
          return i;
        },
        i -> {
          assertThat(read.get() - i).isLessThanOrEqualTo(8);
          out.add(i);
        });
    assertThat(out).isEqualTo(IntStream.range(0, 2000).boxed().toList());
  }

  @Test
  void streamEmitsResultsWhileTheInputBlocks() {
    Semaphore answered = new Semaphore(1);
    AtomicInteger count = new AtomicInteger();
    Iterator<Integer> input =
        Stream.generate(
                () -> {
                  answered.acquireUninterruptibly();
                  return 1;
                })
            .limit(50)
            .iterator();
    Parallel.stream(
        3,
        4,
        input,
        i -> i,
        i -> {
          count.addAndGet(i);
          answered.release();
        });
    assertThat(count).hasValue(50);
  }

  @Test
  void aFailureEmitsOnlyEarlierResults() {
    List<Integer> out = new ArrayList<>();
    assertThatThrownBy(() ->
            Parallel.stream(
                4, 2, IntStream.range(0, 1000).iterator(), i -> 1 / (i - 40) * 0 + i, out::add))
        .isInstanceOf(ArithmeticException.class);
    assertThat(out).isEqualTo(IntStream.range(0, 40).boxed().toList());
  }

  @Test
  void interruptionStopsALoop() {
    Thread caller = Thread.currentThread();
    assertThatThrownBy(() ->
            Parallel.forEach(
                2,
                Integer.MAX_VALUE,
                i -> {
                  if (i == 10) {
                    caller.interrupt();
                  }
                }))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aFailureDoesNotWaitForTheInput() {
    Semaphore lines = new Semaphore(1);
    Iterator<Integer> input =
        Stream.generate(
                () -> {
                  lines.acquireUninterruptibly();
                  return 0;
                })
            .iterator();
    assertThatThrownBy(() ->
            Parallel.stream(
                3,
                4,
                input,
                i -> {
                  while (!lines.hasQueuedThreads()) {
                    Thread.onSpinWait();
                  }
                  throw new TolkException("the disk is full");
                },
                result -> {}))
        .hasMessage("the disk is full");
    lines.release();
  }
}
