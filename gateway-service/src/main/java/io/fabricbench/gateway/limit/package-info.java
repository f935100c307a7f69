/** What one caller may ask of the gateway, and the filters that hold them to it. */
@NullMarked
package io.fabricbench.gateway.limit;

import org.jspecify.annotations.NullMarked;
