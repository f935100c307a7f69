/** Calibrations and diagnoses: validated here, queued as one task each, and carried out by workers. */
@NullMarked
package io.fabricbench.gateway.analysis;

import org.jspecify.annotations.NullMarked;
