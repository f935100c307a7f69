package io.fabricbench.gateway.limit;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Tomcat would consume a body that calls itself a form as soon as a query parameter is read. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 20)
final class FormsAreRaw extends OncePerRequestFilter {
    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        // Once the stream is taken, parameters come from the query alone.
        request.getInputStream();
        chain.doFilter(request, response);
    }
}
