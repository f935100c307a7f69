package io.fabricbench.gateway.limit;

import io.fabricbench.gateway.problem.Refusal;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Refuses a long body by its declared length, or else as soon as the byte past the limit is read. */
@Component
@Order(1)
final class BodyLimit extends OncePerRequestFilter {
    private final LimitSettings limits;

    BodyLimit(LimitSettings limits) {
        this.limits = limits;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Bound bound = request.getRequestURI().equals("/api/v1/files")
                ? new Bound(limits.uploadBytes(), "FABRICBENCH_MAX_UPLOAD_SIZE")
                : new Bound(limits.bodyBytes(), "FABRICBENCH_MAX_BODY_SIZE");
        bound.check(request.getContentLengthLong());
        chain.doFilter(
                new HttpServletRequestWrapper(request) {
                    private @Nullable Counted body;

                    @Override
                    public ServletInputStream getInputStream() throws IOException {
                        if (body == null) {
                            body = new Counted(super.getInputStream(), bound);
                        }
                        return body;
                    }
                },
                response);
    }

    private record Bound(long bytes, String variable) {
        void check(long length) {
            if (length > bytes) {
                throw new Refusal(
                        HttpStatus.CONTENT_TOO_LARGE,
                        String.format(Locale.ROOT, "The body is over the limit of %,d bytes (%s).", bytes, variable));
            }
        }
    }

    private static final class Counted extends ServletInputStream {
        private final ServletInputStream body;
        private final Bound bound;
        private long count;

        Counted(ServletInputStream body, Bound bound) {
            this.body = body;
            this.bound = bound;
        }

        @Override
        public int read() throws IOException {
            int next = body.read();
            count(next < 0 ? 0 : 1);
            return next;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int read = body.read(buffer, offset, length);
            count(Math.max(read, 0));
            return read;
        }

        private void count(int bytes) {
            count += bytes;
            bound.check(count);
        }

        @Override
        public boolean isFinished() {
            return body.isFinished();
        }

        @Override
        public boolean isReady() {
            return body.isReady();
        }

        @Override
        public void setReadListener(ReadListener listener) {
            body.setReadListener(listener);
        }
    }
}
