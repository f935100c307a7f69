package io.fabricbench.gateway.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabricbench.gateway.problem.Refusal;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/** The choice between JSON and CSV, for routes that give both. */
public final class Formats {
    private static final MediaType CSV = new MediaType("text", "csv", UTF_8);

    private Formats() {}

    /** The {@code format} parameter decides, or else the {@code Accept} header. */
    public static boolean wantsCsv(@Nullable String format, List<MediaType> accepted) {
        if (format == null) {
            return accepted.stream()
                    .filter(type -> type.equalsTypeAndSubtype(CSV) || type.includes(MediaType.APPLICATION_JSON))
                    .max(Comparator.comparingDouble(MediaType::getQualityValue).thenComparing(MediaType::isConcrete))
                    .filter(CSV::equalsTypeAndSubtype)
                    .isPresent();
        }
        if (!format.equalsIgnoreCase("json") && !format.equalsIgnoreCase("csv")) {
            throw Refusal.ofParameter("format", "must be json or csv");
        }
        return format.equalsIgnoreCase("csv");
    }

    /** Makes the response a download of {@code name.csv}. The caller flushes the writer. */
    public static Writer csv(String name, HttpServletResponse response) throws IOException {
        response.setContentType(CSV.toString());
        response.setHeader(
                HttpHeaders.CONTENT_DISPOSITION,
                ContentDisposition.attachment().filename(name + ".csv").build().toString());
        return new BufferedWriter(new OutputStreamWriter(response.getOutputStream(), UTF_8));
    }
}
