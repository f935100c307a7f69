/**
 * Benchmarks of single operations between two hosts: perftest's, and OSU's one-sided latencies, whose MPI adds only the
 * cost of its call.
 */
@NullMarked
package io.fabricbench.emulator.workload.verbs;

import org.jspecify.annotations.NullMarked;
