/** What a browser loads: the dashboard, and the browsable reference of the REST API. */
@NullMarked
package io.fabricbench.gateway.page;

import org.jspecify.annotations.NullMarked;
