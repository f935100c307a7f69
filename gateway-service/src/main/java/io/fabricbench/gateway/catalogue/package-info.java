/** What this release knows without asking a service: profiles, examples, result keys and the schemas. */
@NullMarked
package io.fabricbench.gateway.catalogue;

import org.jspecify.annotations.NullMarked;
