package io.fabricbench.emulator.input;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EllipsisTest {
    @Test
    void aSurrogatePairCountsOnceAndStaysWhole() {
        assertThat(Ellipsis.atEnd("𝑎𝑏𝑐", 3)).isEqualTo("𝑎𝑏𝑐");
        assertThat(Ellipsis.atEnd("𝑎𝑏𝑐𝑑", 3)).isEqualTo("𝑎𝑏𝑐...");
        assertThat(Ellipsis.inMiddle("𝑎𝑏𝑐𝑑𝑒𝑓𝑔", 6, 1, 2)).isEqualTo("𝑎...𝑓𝑔");
    }
}
