package io.fabricbench.experiment.quantity;

import io.fabricbench.emulator.input.BadInput;
import io.fabricbench.emulator.parameter.Unit;
import io.fabricbench.experiment.document.Names;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a number with its unit. Every method throws {@link BadInput} with a message that says how to write the value.
 */
public final class Quantities {
    private static final String NUMBER = "[-+]?(?:\\d{1,40}(?:\\.\\d{0,40})?|\\.\\d{1,40})(?:[eE][-+]?\\d{1,3})?";
    private static final int LONG_DIGITS = 18;
    private static final Pattern QUANTITY = Pattern.compile("(" + NUMBER + ")\\h*([\\p{L}/]*)");
    private static final Pattern RADIX = Pattern.compile("0x(\\p{XDigit}{1,32})|0o([0-7]{1,32})");
    private static final Pattern SIZE = Pattern.compile("(?:([kmgt])i?)?(?:b|bytes?)?");
    private static final Pattern RATE = Pattern.compile("(?:([kKmMgGtT])(i)?)?(b|B|(?i:bits?|bytes?))(?i:/s|/sec|ps)");
    private static final Map<String, Integer> TIME_EXPONENTS =
            Map.of("ps", 0, "ns", 3, "us", 6, "µs", 6, "μs", 6, "ms", 9, "s", 12);

    private Quantities() {}

    /** A number without a unit, as YAML 1.2 spells it. */
    public static BigDecimal number(String text) {
        if (isPlain(text)) {
            return BigDecimal.valueOf(Long.parseLong(text));
        }
        Written written = split(text, "a number, such as 4, 0.5 or 1e-5");
        if (!written.unit().isEmpty()) {
            throw new BadInput("expected a number without a unit, not " + Names.quoted(text));
        }
        return written.number();
    }

    /** A count, or a quantity in bytes, bits per second or picoseconds. */
    public static long whole(String text, Unit unit) {
        BigDecimal value = switch (unit) {
            case NONE -> exact(number(text), text, "a whole number");
            case BYTES -> exact(bytes(text), text, "a whole number of bytes");
            case BITS_PER_SECOND -> bitsPerSecond(text);
            case PICOSECONDS -> picoseconds(text);
        };
        BigInteger rounded = value.setScale(0, RoundingMode.HALF_EVEN).toBigInteger();
        if (rounded.bitLength() > 63) {
            throw new BadInput(Names.quoted(text) + " is too large");
        }
        if (rounded.signum() == 0 && value.signum() != 0) {
            throw new BadInput(Names.quoted(text) + " is too small; the least above 0 is " + Amounts.text(1, unit));
        }
        return rounded.longValue();
    }

    /** Whether it is just digits that fit a long. That spares the numbers of a long file the patterns. */
    private static boolean isPlain(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) < '0' || text.charAt(at) > '9') {
                return false;
            }
        }
        return !text.isEmpty() && text.length() <= LONG_DIGITS;
    }

    private static BigDecimal exact(BigDecimal value, String text, String expected) {
        if (value.stripTrailingZeros().scale() > 0) {
            throw new BadInput(Names.quoted(text) + " is not " + expected);
        }
        return value;
    }

    private static BigDecimal bytes(String text) {
        Written written = split(text, "a size, such as 4096, 64KiB or 8MiB");
        Matcher unit = SIZE.matcher(written.unit().toLowerCase(Locale.ROOT));
        if (!unit.matches()) {
            throw new BadInput(Names.quoted(text) + " is not a size; use B, KiB, MiB, GiB or TiB");
        }
        return scaled(written.number(), 1024, unit.group(1));
    }

    private static BigDecimal bitsPerSecond(String text) {
        Written written = split(text, "a rate, such as 100Gb/s or 12.5GB/s");
        String number = written.number().toPlainString();
        if (written.unit().isEmpty()) {
            throw new BadInput(
                    "a rate needs a unit: write %sGb/s for bits, or %sGB/s for bytes".formatted(number, number));
        }
        Matcher unit = RATE.matcher(written.unit());
        if (!unit.matches()) {
            throw new BadInput(Names.quoted(text) + " is not a rate; use a unit such as Mb/s, Gb/s, GB/s or GiB/s");
        }
        String prefix = unit.group(1);
        String counted = unit.group(3);
        // A lower-case b means bits only if the unit's other letters show that the writer minds case: 100Gb/s does,
        // and 100gb/s does not.
        boolean careless =
                (prefix != null && "mgt".contains(prefix)) || written.unit().contains("S");
        if (counted.length() == 1 && careless) {
            String stem = number
                    + (prefix == null ? "" : prefix.toUpperCase(Locale.ROOT))
                    + (unit.group(2) == null ? "" : "i");
            throw new BadInput("%s could be bits or bytes: write %sb/s for bits, or %sB/s for bytes"
                    .formatted(Names.quoted(text), stem, stem));
        }
        boolean bytes = counted.equals("B") || counted.toLowerCase(Locale.ROOT).startsWith("byte");
        return scaled(written.number(), unit.group(2) == null ? 1000 : 1024, prefix)
                .multiply(BigDecimal.valueOf(bytes ? 8 : 1));
    }

    private static BigDecimal picoseconds(String text) {
        Written written = split(text, "a time, such as 100ns or 1.5us");
        if (written.unit().isEmpty()) {
            throw new BadInput("a time needs a unit (ps, ns, us, ms or s), as in "
                    + written.number().toPlainString() + "us");
        }
        Integer exponent =
                TIME_EXPONENTS.get(written.unit().toLowerCase(Locale.ROOT).replace("sec", "s"));
        if (exponent == null) {
            throw new BadInput(Names.quoted(text) + " is not a time; use ps, ns, us, ms or s");
        }
        return written.number().scaleByPowerOfTen(exponent);
    }

    private static BigDecimal scaled(BigDecimal number, int base, @Nullable String prefix) {
        int power = prefix == null ? 0 : "kmgt".indexOf(prefix.toLowerCase(Locale.ROOT)) + 1;
        return number.multiply(BigDecimal.valueOf(base).pow(power));
    }

    private static Written split(String text, String expected) {
        Matcher quantity = QUANTITY.matcher(text.strip());
        Matcher radix = RADIX.matcher(text);
        if (radix.matches()) {
            BigInteger number =
                    radix.group(1) != null ? new BigInteger(radix.group(1), 16) : new BigInteger(radix.group(2), 8);
            return new Written(new BigDecimal(number), "");
        }
        if (!quantity.matches()) {
            throw new BadInput("expected " + expected + ", not " + Names.quoted(text));
        }
        return new Written(new BigDecimal(quantity.group(1)), quantity.group(2));
    }

    private record Written(BigDecimal number, String unit) {}
}
