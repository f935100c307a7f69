package io.fabricbench.gateway.problem;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.util.DisconnectedClientHelper;
import tools.jackson.databind.json.JsonMapper;

/**
 * Answers for whatever a filter or a controller throws. It writes the response itself, because a problem is JSON
 * whatever the request accepts.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 10)
final class Problems extends OncePerRequestFilter implements HandlerExceptionResolver {
    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        try {
            chain.doFilter(request, response);
        } catch (RuntimeException | ServletException failure) {
            if (response.isCommitted()) {
                // The container then cuts the connection, so that half a download is never taken for the whole.
                throw failure;
            }
            answer(failure, request, response);
        }
    }

    @Override
    public @Nullable ModelAndView resolveException(
            HttpServletRequest request, HttpServletResponse response, @Nullable Object handler, Exception failure) {
        if (response.isCommitted()) {
            return null;
        }
        try {
            answer(failure, request, response);
        } catch (IOException gone) {
            LOG.debug("The client left before its problem was sent", gone);
        }
        return new ModelAndView();
    }

    private static void answer(Exception failure, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        Problem problem = Causes.explain(failure).orElseGet(() -> {
            if (!DisconnectedClientHelper.isClientDisconnectedException(failure)) {
                LOG.error("{} {} failed", request.getMethod(), request.getRequestURI(), failure);
            }
            return Problem.of(500, "The gateway failed. Its log has the cause.");
        });
        if (failure instanceof ErrorResponse framework) {
            framework.getHeaders().forEach((name, values) -> response.setHeader(name, String.join(", ", values)));
        }
        write(problem, response);
    }

    static void write(Problem problem, HttpServletResponse response) throws IOException {
        response.resetBuffer();
        response.setStatus(problem.status());
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        if (response.containsHeader(HttpHeaders.CONTENT_DISPOSITION)) {
            response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "inline");
        }
        switch (problem.status()) {
            case 401 -> response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            case 429, 503 ->
                response.setHeader(HttpHeaders.RETRY_AFTER, problem.type().equals(Problem.QUEUE_FULL) ? "60" : "1");
            default -> {}
        }
        response.getOutputStream().write(JsonMapper.shared().writeValueAsBytes(problem));
    }
}
