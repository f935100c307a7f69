/** Progress as server-sent events. Each is a whole snapshot, so any replica can take up any reconnecting client. */
@NullMarked
package io.fabricbench.gateway.event;

import org.jspecify.annotations.NullMarked;
