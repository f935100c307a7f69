/** A sketch of an application: a loop of computing, halo exchanges and collectives. */
@NullMarked
package io.fabricbench.emulator.workload.application;

import org.jspecify.annotations.NullMarked;
