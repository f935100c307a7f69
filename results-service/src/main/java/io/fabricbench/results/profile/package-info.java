/** The profiles that users have saved, by name, with the files that they keep. */
@NullMarked
package io.fabricbench.results.profile;

import org.jspecify.annotations.NullMarked;
