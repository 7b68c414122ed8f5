package org.tolkmt.cli.data;

import java.net.URI;
import java.util.List;
import java.util.stream.Collectors;
import org.tolkmt.api.UsageException;

/** A corpus that {@code tolk data} can download. Its origin is a fixed revision. */
public record PublicCorpus(
    String name,
    String description,
    String license,
    String citation,
    URI origin,
    List<RemoteFile> files) {
  static final List<PublicCorpus> ALL =
      List.of(
          new PublicCorpus(
              "multi30k",
              "29,000 English-German image captions, with dev and test sets",
              "non-commercial research and education only, as it derives from Flickr30K",
              "Elliott, Frank, Sima'an and Specia 2016, Multi30K: Multilingual English-German Image Descriptions",
              URI.create(
                  "https://raw.githubusercontent.com/multi30k/dataset/a3d2e0d26b56f3846f66a952536ffed4e401d05a/data/task1/raw/"),
              List.of(
                  new RemoteFile(
                      "train.en.gz",
                      "train.en.gz",
                      568_929,
                      "d79cfa999dd4c51d2cb42499b6796d5a882c3a8a961923c25a898c90f8bbd56f"),
                  new RemoteFile(
                      "train.de.gz",
                      "train.de.gz",
                      637_044,
                      "726e39b2fa9eb9ffb6dc763fb35a179f80fae06ffc5d28b6ace5faa883de28a6"),
                  new RemoteFile(
                      "val.en.gz",
                      "dev.en.gz",
                      21_650,
                      "14f7d25ddd868909a9213e361768460edcacdd6ab9d1e77b92560dc10c10dc28"),
                  new RemoteFile(
                      "val.de.gz",
                      "dev.de.gz",
                      24_681,
                      "f0cba2f995189cf5770f29a8a9a537a3ad3f51657ad873405082ff6863a5e75a"),
                  new RemoteFile(
                      "test_2016_flickr.en.gz",
                      "test.en.gz",
                      21_077,
                      "611d361c6334bc7246101d48097c13cf5c4413c5befc793cc629934359d532d9"),
                  new RemoteFile(
                      "test_2016_flickr.de.gz",
                      "test.de.gz",
                      22_890,
                      "9204244e408ccb38d2a55cfcd344df15005fc42a07a6e55ca6c52b6ababb8cc8"))));

  /// A file's remote and local names, and its expected size and SHA-256 digest.
  public record RemoteFile(String remoteName, String localName, int bytes, String sha256) {}

  public static PublicCorpus getByName(String name) {
    return ALL.stream()
        .filter(corpus -> corpus.name.equals(name))
        .findFirst()
        .orElseThrow(() ->
            new UsageException(
                "there is no corpus named '"
                    + name
                    + "'; choose from "
                    + DataCommand.DEMO
                    + ", "
                    + ALL.stream().map(PublicCorpus::name).collect(Collectors.joining(", "))));
  }
}
