package org.tolkmt.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tolkmt.api.Context;
import org.tolkmt.api.UsageException;
import org.tolkmt.api.text.Tokenizer;
import org.tolkmt.api.tune.Metric;
import org.tolkmt.core.Plugins;
import org.tolkmt.testkit.RealData;

/** Expected scores are sacreBLEU 2.6's. */
class TargetLanguageTest {
  private static final Context CONTEXT = Plugins.defaultContext();
  private static final List<String> HYPOTHESES = List.of("小猫坐在绿色的垫子上。", "他昨天买了3本书，都很有意思。");
  private static final List<List<String>> REFERENCES =
      List.of(List.of("小猫坐在红色的垫子上。", "他昨天买了3本书，都很好看。"));

  private static Metric getMetric(String spec) {
    return CONTEXT.registry().get(Metric.class, spec);
  }

  @ParameterizedTest
  @ValueSource(strings = {"zh", "ZH", "zh-CN", "zh_Hant", "zh-Hant-TW", "zho_Hans", "cmn"})
  void chineseSelectsTheZhTokenizer(String language) {
    Metric bleu = new Bleu().forTarget(Tokenizer.locale(language), REFERENCES);
    assertThat(bleu.score(HYPOTHESES, REFERENCES)).isCloseTo(71.380996, within(1e-6));
    assertThat(bleu.signature(1)).contains("|tok:zh|");
    assertThat(bleu.forSentences().signature(1)).contains("|eff:yes|tok:zh|");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ja", "ja-JP", "jpn_Jpan", "ko", "ko_KR"})
  void mecabLanguagesRequireAChoiceExceptForRanking(String tag) {
    Locale language = Tokenizer.locale(tag);
    assertThatThrownBy(() -> new Bleu().forTarget(language, List.of(List.of("a b"))))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll("MeCab", "bleu:tokenize=char", "bleu:tokenize=none");
    assertThat(new Bleu().forRanking(language, List.of("a b")).signature(1)).contains("tok:char");
  }

  @Test
  void hangulWithoutALanguageRequiresAChoice() {
    List<String> text = List.of("나는 어제 책을 세 권 샀다.");
    assertThatThrownBy(() -> new Bleu().score(text, List.of(text))).hasMessageContaining("MeCab");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "小猫坐在垫子上。",
        "打开文件",
        "きのうはあめがふりました。",
        "เมื่อวานฉันซื้อหนังสือสามเล่ม ทุกเล่มสนุกมาก"
      })
  void unspacedTextGetsNoDefaultScore(String line) {
    List<List<String>> texts = List.of(List.of(line));
    for (String name : List.of("bleu", "ter", "meteor")) {
      Metric metric = getMetric(name);
      assertThatThrownBy(() -> metric.score(texts.get(0), texts))
          .hasMessageContainingAll("no spaces", name + ":tokenize=char");
      assertThatThrownBy(() -> new Evaluation(metric, texts, texts, CONTEXT))
          .hasMessageContaining("no spaces");
      assertThat(metric.forRanking(Locale.ROOT, texts.get(0)).signature(1)).contains("tok:char");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"打开文件,保存,取消", "保存,,,取消,OK", "開く,保存,設定 変更", "เปิด,บันทึก"})
  void shortUnspacedLinesGetNoDefaultScore(String lines) {
    List<List<String>> references = List.of(List.of(lines.split(",", -1)));
    assertThatThrownBy(() -> new Bleu().forTarget(Locale.ROOT, references))
        .hasMessageContaining("no spaces");
    assertThatThrownBy(() -> getMetric("ter").forTarget(Locale.CHINESE, references))
        .hasMessageContaining("no spaces");
    assertThat(new Bleu().forTarget(Locale.CHINESE, references).signature(1)).contains("|tok:zh|");
  }

  @ParameterizedTest
  @ValueSource(strings = {"打开 文件,另存 为,取消", "Open,Save,取消", "1,2,3"})
  void shortSegmentedOrLatinLinesKeep13a(String lines) {
    List<List<String>> references = List.of(List.of(lines.split(",", -1)));
    assertThat(new Bleu().forTarget(Locale.ROOT, references).signature(1)).contains("|tok:13a|");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "小猫 坐 在 垫子 上 。",
        "コンピューター を 三 台 買い まし た 。",
        "เมื่อวาน ฉัน ซื้อ หนังสือ สาม เล่ม",
        "The sign says 中华人民共和国 in red letters.",
        "मैंने कल तीन किताबें खरीदीं।"
      })
  void spacedTextKeeps13a(String line) {
    assertThat(new Bleu().forTarget(Locale.ROOT, List.of(List.of(line))).signature(1))
        .contains("|tok:13a|");
  }

  @ParameterizedTest
  @CsvSource({
    "bleu:tokenize=13a,0,tok:13a",
    "bleu:tokenize=char,71.380996,tok:char",
    "ter:tokenize=tercom,100,tok:tercom|norm:no|punct:yes|asian:no",
    "ter:tokenize=asian,16,tok:tercom|norm:yes|punct:yes|asian:yes",
    "ter:tokenize=char,16,tok:char",
    "meteor:tokenize=13a,0,tok:13a"
  })
  void explicitTokenizersAreHonored(String spec, double expected, String signature) {
    for (Locale language : List.of(Locale.ROOT, Locale.CHINESE, Locale.JAPANESE)) {
      Metric metric = getMetric(spec).forTarget(language, REFERENCES);
      assertThat(metric.score(HYPOTHESES, REFERENCES)).isCloseTo(expected, within(1e-6));
      assertThat(metric.signature(1)).contains(signature);
    }
  }

  @Test
  void meteorOnCharactersEqualsTheFormula() {
    // Precision and recall are 3/4, and the 3 matches form 1 chunk.
    assertThat(getMetric("meteor:tokenize=char").score(List.of("小猫很大"), List.of(List.of("小猫很好"))))
        .isCloseTo(75 * (1 - 0.5 / 27), within(1e-9));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "It is Tom's.|it is tom's.|40",
        "Tom's (猫)は3.5kg，ですね|Tom's猫は 3.5 kg です&amp;ね|77.777778"
      })
  void asianTerNormalizesAsSacreBleuDoes(String hypothesis, String reference, double expected) {
    assertThat(
            getMetric("ter:tokenize=asian").score(List.of(hypothesis), List.of(List.of(reference))))
        .isCloseTo(expected, within(1e-6));
  }

  @Test
  void equalsSacreBleuOnWmt22() {
    List<String> hypotheses = RealData.readLines("wmt22/en-zh/hyp.Online-B.zh");
    List<String> reference = RealData.readLines("wmt22/en-zh/ref.A.zh");
    List<List<String>> references = List.of(reference);
    assertThat(new Bleu().forTarget(Locale.CHINA, references).score(hypotheses, references))
        .isCloseTo(49.103879, within(1e-6));
    assertThatThrownBy(() -> new Bleu().score(hypotheses, references))
        .hasMessageContaining("no spaces");
    assertThat(
            getMetric("ter:tokenize=asian")
                .score(hypotheses.subList(0, 200), List.of(reference.subList(0, 200))))
        .isCloseTo(40.351719, within(1e-6));
  }

  @ParameterizedTest
  @ValueSource(strings = {"zh-CN", "ja", "und"})
  void minimumBayesRiskFindsTheConsensusInUnspacedText(String language) {
    double[] scores =
        new MinimumBayesRisk()
            .createRanker(CONTEXT.registry(), Tokenizer.locale(language))
            .rescore(
                "",
                List.of("今天天气很好", "小猫坐在垫子上", "小猫坐在垫子上面", "小猫坐在垫子上了"),
                new double[] {-1, -1.01, -1.02, -1.02});
    assertThat(scores[1]).isGreaterThan(2 * scores[0]);
  }
}
