/** The built-in profiles and the saved ones: showing, saving, and finding them for other requests. */
@NullMarked
package io.fabricbench.gateway.profile;

import org.jspecify.annotations.NullMarked;
