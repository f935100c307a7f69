package io.fabricbench.gateway.limit;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.fabricbench.gateway.access.Caller;
import io.fabricbench.gateway.problem.Refusal;
import io.github.bucket4j.Bucket;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Gives each owner a steady rate of API requests on this replica, and a burst of a few seconds' worth. */
@Component
@Order(0) // after Spring Security, which names the owner
final class RateLimit extends OncePerRequestFilter {
    private static final int BURST_SECONDS = 5;

    private final long perSecond;
    private final LoadingCache<String, Bucket> buckets;

    RateLimit(LimitSettings limits) {
        perSecond = limits.requestsPerSecond();
        buckets = Caffeine.newBuilder()
                .expireAfterAccess(Duration.ofSeconds(BURST_SECONDS))
                .build(owner -> Bucket.builder()
                        .addLimit(limit -> limit.capacity(BURST_SECONDS * perSecond)
                                .refillGreedy(perSecond, Duration.ofSeconds(1)))
                        .build());
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return !request.getRequestURI().startsWith("/api/v1/")
                || request.getRequestURI().equals("/api/v1/health");
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Authentication authentication = SecurityContextHolder.getContext().getAuthentication();
        if (authentication != null
                && authentication.getPrincipal() instanceof Caller caller
                && !buckets.get(caller.owner()).tryConsume(1)) {
            throw new Refusal(
                    HttpStatus.TOO_MANY_REQUESTS,
                    "More than " + perSecond + " requests a second (FABRICBENCH_MAX_REQUESTS_PER_SECOND). Slow down.");
        }
        chain.doFilter(request, response);
    }
}
