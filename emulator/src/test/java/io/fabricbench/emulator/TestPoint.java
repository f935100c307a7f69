package io.fabricbench.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;

/** A point, with its values read by type. */
public record TestPoint(Map<String, Object> values) {
    public double number(String key) {
        return ((Number) values.get(key)).doubleValue();
    }

    public long count(String key) {
        return (Long) values.get(key);
    }

    public String text(String key) {
        return (String) values.get(key);
    }

    @SuppressWarnings("unchecked")
    public Map<String, Double> parts(String key) {
        return (Map<String, Double>) values.get(key);
    }

    @SuppressWarnings("unchecked")
    public List<TestPoint> rows(String key) {
        return ((List<Map<String, Object>>) values.get(key))
                .stream().map(TestPoint::new).toList();
    }

    /** Asserts that exactly so many bytes arrived, and that every one was compared. */
    public TestPoint assertIntact(long bytes) {
        assertThat(count("bytes_delivered")).as("bytes_delivered").isEqualTo(bytes);
        assertThat(count("bytes_verified")).as("bytes_verified").isEqualTo(bytes);
        return this;
    }
}
