package io.fabricbench.cli.local;

import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.emulator.parameter.Unit;
import io.fabricbench.experiment.quantity.Quantities;
import java.time.Duration;
import picocli.CommandLine;

/** Reads flags' values in the units of the experiment file. Each must be above zero. */
final class Converters {
    private Converters() {}

    private static long positive(String text, Unit unit) {
        try {
            long value = Quantities.whole(text, unit);
            if (value > 0) {
                return value;
            }
        } catch (BadInput e) {
            throw new CommandLine.TypeConversionException(String.valueOf(e.getMessage()));
        }
        throw new CommandLine.TypeConversionException("it must be above 0");
    }

    static final class Count implements CommandLine.ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return positive(text, Unit.NONE);
        }
    }

    static final class Size implements CommandLine.ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return positive(text, Unit.BYTES);
        }
    }

    static final class Time implements CommandLine.ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            return Duration.ofNanos(positive(text, Unit.PICOSECONDS) / 1000);
        }
    }
}
