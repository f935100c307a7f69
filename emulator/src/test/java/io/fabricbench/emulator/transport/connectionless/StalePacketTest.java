package io.fabricbench.emulator.transport.connectionless;

import static io.fabricbench.emulator.TestRun.US;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbench.emulator.engine.Counter;
import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.run.RunFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class StalePacketTest {
    /** Both hosts write and read at once, and so compete for the same few contexts. */
    private static List<ReusedBuffer> traffic(Testbed testbed, Random random) {
        return IntStream.range(0, 4)
                .mapToObj(index -> new ReusedBuffer(testbed, index % 2, index >= 2, random))
                .toList();
    }

    private static List<String> violations(Testbed testbed, Random random) {
        List<ReusedBuffer> buffers = traffic(testbed, random);
        testbed.run();
        assertThat(buffers).allMatch(ReusedBuffer::isFinished);
        return buffers.stream().flatMap(each -> each.violations().stream()).toList();
    }

    /** A stale packet that is let in may also derail the protocol, so this run need not finish. */
    private static List<String> violationsWithoutIds(int rails, Testbed.Weather weather, long seed) {
        Random random = new Random(seed);
        Testbed testbed = new Testbed(rails, weather, false, random);
        List<ReusedBuffer> buffers = traffic(testbed, random);
        List<String> found = new ArrayList<>();
        try {
            testbed.run();
        } catch (RunFailure derailed) {
            found.add(String.valueOf(derailed.getMessage()));
        }
        buffers.forEach(each -> found.addAll(each.violations()));
        return found;
    }

    @Property(tries = 300, seed = "2004")
    void noStalePacketLandsUnderLossDelaysAndFailover(@ForAll long seed) {
        Random random = new Random(seed);
        int rails = 1 + random.nextInt(4);
        long darkPs = rails > 1 && random.nextBoolean() ? random.nextLong(20 * Testbed.TIMEOUT_PS) : Time.NEVER;
        Testbed.Weather weather = new Testbed.Weather(random.nextDouble(0.2), random.nextDouble(0.2), darkPs);

        assertThat(violations(new Testbed(rails, weather, true, random), random))
                .isEmpty();
    }

    @Property(tries = 20, seed = "2005")
    void longDelaysCorruptBuffersOnceTheIdCheckIsTakenOut(@ForAll long seed) {
        Testbed.Weather weather = new Testbed.Weather(0.01, 0.05, Time.NEVER);
        Random random = new Random(seed);
        Testbed checked = new Testbed(1, weather, true, random);
        assertThat(violations(checked, random)).isEmpty();
        assertThat(checked.counted(Counter.PACKETS_STALE)).isPositive();

        assertThat(violationsWithoutIds(1, weather, seed)).anyMatch(violation -> violation.contains("landed in"));
    }

    /** Here the context on the dead rail never sees a newer id. Only taking it back shuts the late packets out. */
    @Test
    void soDoesAFailover() {
        long stale = 0;
        List<String> unchecked = new ArrayList<>();
        for (int seed = 1; seed <= 10; seed++) {
            Testbed.Weather weather = new Testbed.Weather(0, 0, seed * US);
            Random random = new Random(seed);
            Testbed checked = new Testbed(2, weather, true, random);
            assertThat(violations(checked, random)).isEmpty();
            assertThat(checked.counted(Counter.FAILOVERS)).isGreaterThanOrEqualTo(2);
            stale += checked.counted(Counter.PACKETS_STALE);

            unchecked.addAll(violationsWithoutIds(2, weather, seed));
        }
        assertThat(stale).isPositive();
        assertThat(unchecked).anyMatch(violation -> violation.contains("landed in"));
    }
}
