package dev.isobar.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;

class LatticePictureTest {
  @Test
  void thePictureShowsDefectorsGivingWayOnlyUnderTheGame() throws Exception {
    String svg = LatticePicture.draw();
    var texts =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(svg.getBytes(StandardCharsets.UTF_8)))
            .getElementsByTagName("text");
    List<Integer> defecting =
        IntStream.range(0, texts.getLength())
            .mapToObj(index -> texts.item(index).getTextContent())
            .filter(text -> text.endsWith("% defect"))
            .map(text -> Integer.valueOf(text.replaceAll(".*: |%.*", "")))
            .toList();
    assertThat(defecting.subList(0, 6)).containsOnly(defecting.get(0));
    assertThat(defecting.get(9)).isLessThan(defecting.get(0) / 2);
  }
}
