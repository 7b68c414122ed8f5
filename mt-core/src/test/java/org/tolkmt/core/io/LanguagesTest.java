package org.tolkmt.core.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LanguagesTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          zh-Hans, zh-TW zh-HK zh-Hant zh-CHT, ''
          zh-Hant, zh zh-CN zh-SG zh-CHS, ''
          zh-TW, zh zh-Hans-TW, ''
          zh-Hant, zh-CN zh_TW, zh_TW
          zh-TW, zh-HK zh-Hant-TW zh-Hant, zh-Hant-TW
          zh-TW, zh-HK zh-Hant, zh-Hant
          zh-Hant, zh-HK zh-TW, zh-HK zh-TW
          zh-CN, zh-CHT zh-CHS, zh-CHS
          zh, zh-TW zh-CN, zh-CN
          zh, en zh-TW, zh-TW
          sr-Latn, sr sr-RS sr-Cyrl, ''
          sr-Latn, sr sr_RS.UTF-8@latin, sr_RS.UTF-8@latin
          sr-Latn, sr-RS sr-ME, sr-ME
          sr, sr-Latn sr-Cyrl, sr-Cyrl
          sr-RS, sr@latin, ''
          pa-IN, pa-PK pa-Arab, ''
          ru-Latn, ru ru-RU, ''
          hi-Latn, hi, ''
          en-Latn, de en-US, en-US
          ko-KR, kor_Hang, kor_Hang
          liv-Latn, liv, liv
          en, EN-US en-GB, EN-US en-GB
          en_gb, EN-US en-GB, en-GB
          de-DE, en_text de_text, de_text
          he, iw-IL, iw-IL
          side1, side2 SIDE1, SIDE1
          """)
  void findsTheBestMatchesInTheRequestedScript(String requested, String tags, String expected) {
    assertThat(String.join(" ", Languages.findMatches(requested, List.of(tags.split(" ", -1)))))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Chinese (Traditional)|zh|zh-Hant
          Simplified Chinese|zh-TW|zh-Hans
          Chinese (Traditional, Hong Kong)|zh|zh-Hant-HK
          Chinese (Taiwan)|zh|zh-TW
          Chinesisch (traditionell)|zh|zh-Hant
          text_zh_TW|zh-Hans|zh-TW
          繁體中文|zh|zh-Hant
          中文（简体）|zh|zh-Hans
          Serbian (Latin)|sr|sr-Latn
          English (United States)|en|en-US
          Text (en)|en-GB|en
          I speak English.|en|''
          French|en|''
          """)
  void parsesTheScriptAndRegionOfAHeading(String heading, String language, String expected) {
    assertThat(LanguageHeading.parse(heading, language, List.of("de", language)).orElse(""))
        .isEqualTo(expected);
  }
}
