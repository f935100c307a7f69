package io.fabricbench.emulator.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import org.junit.jupiter.api.Test;

class SolvePaceTest {
    private static final double TRANSFER_PS = 1e9;
    private static final int ACTIVE = 100;

    private final SolvePace pace = new SolvePace();

    /** The pace reads only a transfer's times, so it needs no scheduler and no class. */
    @SuppressWarnings("NullAway")
    private final BulkTransfer transfer = new BulkTransfer(null, null) {
        @Override
        long sent(long timePs) {
            return 0;
        }

        @Override
        void interrupted(long timePs) {}
    };

    private void start(int transfers) {
        for (int index = 0; index < transfers; index++) {
            pace.started(ACTIVE);
        }
    }

    private void solve(int transfers) {
        pace.solved(Collections.nCopies(transfers, transfer));
    }

    @Test
    void changesWaitLongerOnlyWhileSolvesAreOverBudget() {
        start(1000);
        solve(50_000 + 16 * 1000);
        // 0.03% × √100 of the transfer's time.
        assertThat(pace.waitPs(TRANSFER_PS, ACTIVE, false)).isBetween(2_999_999L, 3_000_001L);

        solve(1);
        assertThat(pace.waitPs(TRANSFER_PS, ACTIVE, false)).isBetween(49_999_999L, 50_000_001L);

        start(1);
        assertThat(pace.isOverBudget()).isFalse();
    }

    @Test
    void flowsThatAllStartTogetherHaveNoBudget() {
        start(ACTIVE);
        solve(1_000_000);

        assertThat(pace.isOverBudget()).isFalse();
    }
}
