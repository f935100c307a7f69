/** The REST gateway: it authenticates, validates and forwards, and keeps no state of its own. */
@NullMarked
package io.fabricbench.gateway;

import org.jspecify.annotations.NullMarked;
