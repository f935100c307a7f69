package io.fabricbench.emulator.datatype;

import io.fabricbench.emulator.parameter.Parameter;
import io.fabricbench.emulator.parameter.Settings;
import io.fabricbench.emulator.parameter.Shape;
import java.util.List;
import java.util.function.BiFunction;

/** A value of a datatype's {@code kind}: its keys, and how to make the type from them. */
record Constructor(Shape.Kind declaration, BiFunction<Settings, DatatypeReader, Datatype> factory) {
    static Constructor of(
            String name,
            String meaning,
            BiFunction<Settings, DatatypeReader, Datatype> factory,
            Parameter<?>... parameters) {
        return new Constructor(new Shape.Kind(name, meaning, List.of(parameters)), factory);
    }
}
