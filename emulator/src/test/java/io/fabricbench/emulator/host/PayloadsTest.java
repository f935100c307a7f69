package io.fabricbench.emulator.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbench.emulator.engine.Counter;
import io.fabricbench.emulator.engine.Engine;
import io.fabricbench.emulator.engine.EventNode;
import java.util.List;
import org.junit.jupiter.api.Test;

class PayloadsTest {
    private final Engine engine = new Engine(1, 1, null, (events, messages) -> {});
    private final EventNode node = new EventNode(engine, 0);
    private final Payloads payloads = new Payloads(true, 1);
    private final Buffer source = payloads.source(new Buffer(0, 100_000), 42);
    private final Buffer sink = payloads.sink(new Buffer(0, 100_000), 42);

    @Test
    void acceptsBytesInAnyOrderThroughOrdinaryMemory() {
        Buffer between = new Buffer(0, 100_000).stored();
        source.copyTo(Buffer.of(List.of(between.slice(0, 13), between.slice(13, 99_987))));
        between.slice(70_001, 29_999).copyTo(sink.slice(70_001, 29_999));
        between.slice(0, 70_001).copyTo(sink);
        payloads.arrived(node, sink);

        assertThat(node.counted(Counter.BYTES_VERIFIED)).isEqualTo(100_000);
    }

    @Test
    void noticesAMissingByte() {
        source.slice(0, 500).copyTo(sink);
        source.slice(501, 99_499).copyTo(sink.slice(501, 99_499));
        assertThatThrownBy(() -> payloads.arrived(node, sink)).hasMessageContaining("first 500");
    }

    @Test
    void noticesBytesInTheWrongPlaceOrFromAnotherMessage() {
        assertThatThrownBy(() -> source.slice(8, 100).copyTo(sink)).hasMessageContaining("not what was sent");
        assertThatThrownBy(() -> payloads.source(source, payloads.stamp(1, 1)).copyTo(sink))
                .hasMessageContaining("not what was sent");
    }

    @Test
    void noticesAChangeInStoredMemory() {
        Buffer copy = sink.stored();
        source.copyTo(copy);
        copy.writeLong(64, 0);
        assertThatThrownBy(() -> payloads.arrived(node, copy, payloads.seal(source)))
                .hasMessageContaining("not what was sent");
    }
}
