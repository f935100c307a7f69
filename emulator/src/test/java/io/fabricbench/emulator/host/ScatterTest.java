package io.fabricbench.emulator.host;

import static io.fabricbench.emulator.datatype.TestTypes.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbench.emulator.datatype.TestTypes;
import io.fabricbench.emulator.parameter.Settings;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScatterTest {
    private static final byte[] BYTES = {1, 2, 3, 4, 5, 6};

    /** Three blocks of two bytes, 63 apart, running backwards. */
    private final Buffer buffer = new Buffer(0, 128)
            .scattered(Scatter.of(TestTypes.read(vector(3, 2, -63, "byte")).map(), HostSpec.of(Settings.of(Map.of()))))
            .stored();

    @Test
    void aStreamLandsAtItsBlocksAddresses() {
        buffer.write(0, BYTES, 0, 6);
        byte[] found = new byte[6];
        for (int block = 0; block < 3; block++) {
            buffer.allocation().read(63L * block, found, 2 * block, 2);
        }
        assertThat(found).containsExactly(5, 6, 3, 4, 1, 2);
    }

    @Test
    void aWriteToAGapIsNoticed() {
        buffer.allocation().write(2, BYTES, 0, 1);
        assertThatThrownBy(() -> buffer.write(0, BYTES, 0, 6)).hasMessageContaining("a gap");
    }

    @Test
    void aByteThatMissedItsPlaceIsNoticed() {
        buffer.write(0, BYTES, 0, 5);
        buffer.allocation().write(2, BYTES, 5, 1);
        assertThatThrownBy(buffer::checksum).hasMessageContaining("was not filled");
    }
}
