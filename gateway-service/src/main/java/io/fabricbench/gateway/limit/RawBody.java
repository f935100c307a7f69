package io.fabricbench.gateway.limit;

import io.fabricbench.gateway.problem.Refusal;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.springframework.http.HttpStatus;

/** The body of a request that takes a file's bytes, whatever type they are said to have. */
public final class RawBody {
    private RawBody() {}

    public static InputStream of(HttpServletRequest request) throws IOException {
        if (Objects.toString(request.getContentType(), "").startsWith("multipart/")) {
            throw new Refusal(
                    HttpStatus.UNSUPPORTED_MEDIA_TYPE,
                    "Send the file's bytes as the body, not as a form: `curl --data-binary @FILE`.");
        }
        return request.getInputStream();
    }
}
