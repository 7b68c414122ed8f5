package org.tolkmt.server;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.config.SizeUnit;
import io.javalin.util.JavalinException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.CountDownLatch;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.tolkmt.api.TolkException;

/// A running HTTP server. Closing it rejects new requests and waits for pending ones.
final class Server implements AutoCloseable {
  /// The Jetty threads that read and reject requests, in addition to one per pending request.
  private static final int SPARE_THREADS = 64;

  private static final int IDLE_TIMEOUT_MILLIS = 15_000;
  private static final int BACKLOG = 1024;

  private final InetSocketAddress address;
  private final RequestScheduler scheduler;
  private final Javalin javalin;
  private final CountDownLatch closed = new CountDownLatch(1);

  Server(Models models, AccessPolicy access, Limits limits) {
    address = access.getAddress();
    scheduler = new RequestScheduler(limits);
    Metrics metrics = new Metrics(scheduler);
    javalin =
        Javalin.create(config -> {
          configure(config, limits);
          config.requestLogger.http(metrics::record);
          new Routes(models, access, limits, scheduler, metrics).addTo(config.routes);
        });
    try {
      javalin.start();
    } catch (JavalinException e) {
      scheduler.close();
      throw new TolkException(
          "cannot listen on "
              + address.getHostString()
              + ", port "
              + address.getPort()
              + "; if the port is in use, choose another with --port",
          e);
    }
  }

  private void configure(JavalinConfig config, Limits limits) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.http.maxRequestSize = limits.maxBodyBytes();
    config.http.prefer405over404 = true;
    config.http.compressionStrategy = CompressionStrategy.NONE;
    // Keep multipart data in memory, so that it is never written to disk.
    config.jetty.multipartConfig.maxInMemoryFileSize(limits.maxBodyBytes(), SizeUnit.BYTES);
    config.jetty.multipartConfig.maxTotalRequestSize(limits.maxBodyBytes(), SizeUnit.BYTES);
    config.jetty.threadPool = new QueuedThreadPool(limits.maxRequests() + SPARE_THREADS);
    config.jetty.modifyServer(jetty -> {
      jetty.setHandler(new GracefulHandler());
      jetty.setErrorHandler(Routes::handleJettyError);
      jetty.setStopTimeout(limits.timeout().toMillis() + IDLE_TIMEOUT_MILLIS);
    });
    config.jetty.addConnector((jetty, settings) -> {
      ServerConnector connector = new ServerConnector(jetty, new HttpConnectionFactory(settings));
      connector.setHost(address.getAddress().getHostAddress());
      connector.setPort(address.getPort());
      connector.setIdleTimeout(IDLE_TIMEOUT_MILLIS);
      connector.setAcceptQueueSize(BACKLOG);
      return connector;
    });
  }

  /// Returns the server's base URI, with the port that was actually bound.
  URI getUri() {
    String host =
        address.getAddress().isLoopbackAddress() && address.getAddress() instanceof Inet6Address
            ? "::1"
            : address.getAddress().getHostAddress();
    return URI.create(
        "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + javalin.port() + "/");
  }

  /// Blocks until the server is closed or this thread is interrupted.
  void awaitClose() {
    try {
      closed.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public synchronized void close() {
    if (closed.getCount() > 0) {
      try (scheduler) {
        javalin.stop();
      } finally {
        closed.countDown();
      }
    }
  }
}
