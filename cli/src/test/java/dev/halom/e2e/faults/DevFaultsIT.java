package dev.halom.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DevFaultsIT {
    @Test
    void isReadyWithinTwentySecondsOfAKillAndHasLostNothing() {
        try (Trial trial = new Trial("dev")) {
            Member dev = trial.dev();
            trial.sendTo(dev);
            for (int round = 0; round < (Trial.LONG ? 3 : 1); round++) {
                trial.killUnderLoad(dev);
                long killedAt = System.nanoTime();
                dev.start().ready();
                double seconds = Trial.secondsSince(killedAt);
                trial.report("ready again in %.1f s", seconds);
                assertThat(seconds).isLessThan(20);
            }
            trial.assertExact(dev);
            trial.audit();
        }
    }
}
